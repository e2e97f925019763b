/** A model's figures on pictures that it has answered. */
import { evaluate, evaluateInUnit } from '../math/evaluation';
import { sum } from '../math/numbers';
import { repeatsOf } from '../math/splits';
import type { Evaluation, Prediction, Report, Sample, Scale } from '../math/types';
import { valuesOf } from '../math/units';

export type Answer = Pick<Sample, 'level' | 'value' | 'subject' | 'hash'> & {
  readonly name?: string;
  readonly prediction: Prediction;
};

/** Under the model's own metric. The guess that it is set against comes from its training pictures. */
export function evaluatePredictions(
  { scale, report }: { scale: Scale; report: Report },
  all: readonly Answer[],
): Evaluation {
  const repeats = repeatsOf(all);
  const answers = all.filter((_, row) => !repeats.has(row));
  const values = valuesOf(scale, answers);
  const outcomes = answers.map(({ prediction, level, subject, hash }, row) => ({
    ...prediction,
    truth: level,
    value: values[row],
    subject: subject || hash,
  }));
  let rest = sum(report.counts) / 2;
  const median = report.counts.findIndex((count) => (rest -= count) < 0);
  const inUnit = evaluateInUnit(outcomes, scale, report.inUnit?.guess);
  return { ...evaluate(outcomes, scale.levels.length, report.metric, median), ...(inUnit && { inUnit }) };
}
