/** Labelled pictures with the model's answers, one by one. */

export interface ScoredSample {
  /** The level of its label. */
  readonly truth: number;
  readonly score: number;
  /** The level of its score. */
  readonly answer: number;
  /** On a scale of numbers: the sample's true number, and the model's estimate of it. */
  readonly value?: number;
  readonly estimate?: number;
  /** Samples of one subject are drawn together for a confidence interval. */
  readonly subject?: string | number;
  readonly columns?: Readonly<Record<string, string>>;
}

/** The wrong answers, by how far the score lies from the label. */
export function worstFirst<T extends ScoredSample>(scored: readonly T[]): T[] {
  const gap = ({ score, truth }: T): number => Math.abs(score - truth);
  const miss = ({ answer, truth }: T): number => Math.abs(answer - truth);
  return scored.filter((each) => miss(each) > 0).sort((a, b) => miss(b) - miss(a) || gap(b) - gap(a));
}
