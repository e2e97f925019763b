/** A model's figures on pictures that it has answered. */
import { evaluate, evaluateInUnit } from '../math/evaluation';
import { sum } from '../math/numbers';
import type { ScoredSample } from '../math/scored';
import { repeatsOf } from '../math/splits';
import type { Evaluation, Prediction, Report, Sample, Scale } from '../math/types';
import { valuesOf } from '../math/units';

export type Answer = Pick<Sample, 'level' | 'value' | 'subject' | 'hash' | 'region'> & {
  readonly name?: string;
  readonly prediction: Prediction;
};

/** The answers that the figures count, each picture once, as the groups and the plot take them. */
export function scoredSamples<T extends Answer>(
  scale: Scale,
  all: readonly T[],
): (Omit<T, 'subject'> & ScoredSample)[] {
  const repeats = repeatsOf(all);
  const answers = all.filter((_, row) => !repeats.has(row));
  const values = valuesOf(scale, answers);
  return answers.map((answer, row) => ({
    ...answer,
    truth: answer.level,
    score: answer.prediction.score,
    answer: answer.prediction.level,
    value: values[row],
    estimate: answer.prediction.estimate?.value,
    subject: answer.subject || (answer.region ? answer.name : answer.hash),
  }));
}

/** Under the model's own metric. The guess that it is set against comes from its training pictures. */
export function evaluatePredictions(
  { scale, report }: { scale: Scale; report: Report },
  all: readonly Answer[],
): Evaluation {
  const results = scoredSamples(scale, all).map(({ prediction, truth, value, subject }) => ({
    ...prediction,
    truth,
    value,
    subject,
  }));
  let rest = sum(report.counts) / 2;
  const median = report.counts.findIndex((count) => (rest -= count) < 0);
  const inUnit = evaluateInUnit(results, scale, report.inUnit?.guess);
  return { ...evaluate(results, scale.levels.length, report.metric, median), ...(inUnit && { inUnit }) };
}
