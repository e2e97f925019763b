/** Answers for examples from corrections and intervals that never saw them. */
import type { Calibration } from '../math/calibration';
import { pick } from '../math/numbers';
import { phi } from '../math/phi';
import { seeded } from '../math/random';
import { answerOf, type Answer, type ScoreMapping } from '../math/score-mapping';
import { assignFolds, foldSplits } from '../math/splits';
import type { Scale } from '../math/types';
import type { Corrector } from './corrector';
import { errorSize, seemsSeen, widened } from './intervals';
import type { Label } from './labels';
import type { Target } from './targets';

/** Up to so many examples, each group is a fold of its own. */
const FEW = 100;
const FOLDS = 5;

export interface Adapting extends ScoreMapping {
  readonly scale: Scale;
  readonly corrector: Corrector;
  readonly labels: readonly Label[];
  readonly targets: readonly Target[];
  readonly seed: number;
}

export interface HeldOut {
  readonly answers: Map<number, Answer>;
  /** From the errors of all the folds. */
  readonly calibration: Calibration;
  /** The model seems to have learned from the examples already, so they cannot narrow its intervals. */
  readonly isSeen: boolean;
}

/** `groups` is by row. A lone group is answered by the model as it was. */
export function holdOut(adapting: Adapting, rows: readonly number[], groups: readonly number[]): HeldOut {
  const { scale, thresholds, calibration, corrector, labels, targets, seed } = adapting;
  const levels = rows.map((row) => labels[row].level);
  const folds = rows.length <= FEW ? pick(groups, rows) : assignFolds(levels, pick(groups, rows), FOLDS, seeded(seed));
  const splits = foldSplits(folds).map(({ inside, outside }) => [pick(rows, inside), pick(rows, outside)]);
  const sizeOf = (row: number, score: number): number =>
    errorSize(calibration, phi(thresholds, score), labels[row], targets[row]);
  const isSeen = seemsSeen(
    rows.map((row) => sizeOf(row, corrector.scores[row])),
    pick(corrector.shares, rows),
  );
  const scores: number[] = [];
  const sizes: number[] = [];
  for (const [validated, others] of splits) {
    const correction = corrector.fit(others);
    for (const row of validated) {
      scores[row] = corrector.scoreOf(correction, row);
      sizes[row] = sizeOf(row, scores[row]);
    }
  }
  const calibratedOn = (some: readonly number[]): Calibration =>
    widened(calibration, pick(sizes, some), pick(corrector.shares, some), isSeen ? 1 : 0);
  const answers = splits.flatMap(([validated, others]) => {
    const mapping = { thresholds, calibration: calibratedOn(others) };
    return validated.map((row) => [row, answerOf(mapping, scale, scores[row])] as const);
  });
  return { answers: new Map(answers), calibration: calibratedOn(rows), isSeen };
}
