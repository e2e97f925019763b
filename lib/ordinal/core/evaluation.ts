/** Figures with their uncertainty, beside those of a guess. */
import { confusionOf, costOf, measure, within } from './metrics';
import { mean, quantile, range } from './numbers';
import { seeded } from './random';
import { membersOf } from './splits';
import type { Evaluation, Metric } from './types';

export interface Outcome {
  readonly truth: number;
  readonly level: number;
  readonly interval: { readonly low: number; readonly high: number };
  /** Outcomes of one subject are drawn together. Without one, an outcome stands alone. */
  readonly subject?: string | number;
}

const DRAWS = 200;

/** Needs at least one outcome. `guess` is the baseline's constant answer: by default, the median truth. */
export function evaluate(
  outcomes: readonly Outcome[],
  levelCount: number,
  metric: Metric = 'mae',
  guess: number = quantile(
    outcomes.map(({ truth }) => truth),
    0.5,
  ),
): Evaluation {
  const truths = outcomes.map(({ truth }) => truth);
  const answers = outcomes.map(({ level }) => level);
  const subjects = membersOf(outcomes.map((outcome) => outcome.subject ?? outcome));
  const random = seeded(outcomes.length);
  const draws = range(DRAWS).map(() => {
    const confusion = confusionOf([], [], levelCount);
    for (let drawn = 0; drawn < subjects.length; drawn++) {
      for (const row of subjects[Math.floor(random() * subjects.length)]) confusion[truths[row]][answers[row]]++;
    }
    return { mae: costOf(confusion, 'mae'), accuracy: within(confusion, 0), cost: costOf(confusion, metric) };
  });
  const span = (figure: 'mae' | 'accuracy' | 'cost'): { low: number; high: number } => {
    const values = draws.map((draw) => draw[figure]);
    return { low: quantile(values, 0.025), high: quantile(values, 0.975) };
  };
  return {
    figures: measure(truths, answers, levelCount, metric),
    confidence: { mae: span('mae'), accuracy: span('accuracy'), cost: span('cost') },
    baseline: measure(truths, new Array<number>(truths.length).fill(guess), levelCount, metric),
    intervals: {
      coverage: mean(outcomes.map(({ truth, interval }) => Number(interval.low <= truth && truth <= interval.high))),
      width: mean(outcomes.map(({ interval }) => interval.high - interval.low + 1)),
    },
  };
}
