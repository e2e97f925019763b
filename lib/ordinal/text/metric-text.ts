/** The metrics in plain words. */
import type { Metric } from '../math/types';
import { share, twoDecimals } from './amounts';

export type MetricKind = Extract<Metric, string> | 'within' | 'costs';

interface MetricWords {
  goal: string;
  meaning: string;
  /** The name of its own figure, unless that is among those that every run shows. */
  figure?: string;
  /** That figure, from the mean cost and the size of the scale's step. */
  shown?: (cost: number, step: number) => string;
}

export const METRICS: Readonly<Record<MetricKind, MetricWords>> = {
  mae: {
    goal: 'Be close on average',
    meaning: 'Twice as far off is twice as bad. This is the mean absolute error, and it suits most scales.',
  },
  accuracy: {
    goal: 'Be exactly right',
    meaning: 'Every miss is equally bad, however near. This is accuracy.',
  },
  mse: {
    goal: 'Avoid large misses',
    meaning: 'Twice as far off is four times as bad. This is the mean squared error.',
    figure: 'Mean squared error',
    shown: (cost, step) => twoDecimals(cost * step ** 2),
  },
  qwk: {
    goal: 'Agree with a human grader',
    meaning: 'Agreement beyond chance, with large misses counting most. This is quadratic weighted kappa.',
    figure: 'Agreement with your labels (κ)',
    shown: (cost) => twoDecimals(1 - cost),
  },
  'macro-mae': {
    goal: 'Be fair to rare levels',
    meaning: 'Each level counts the same, however few pictures it has. This is the macro-averaged error.',
    figure: 'Mean error with all labels counting alike',
    shown: (cost, step) => twoDecimals(cost * step),
  },
  within: {
    goal: 'Be within a tolerance',
    meaning: 'A miss inside the tolerance costs nothing, and every miss beyond it costs the same.',
    figure: 'Within the tolerance',
    shown: (cost) => share(1 - cost),
  },
  costs: {
    goal: 'Use my own costs',
    meaning: 'Say what each mistake costs, such as a missed severe case against a false alarm.',
    figure: 'Mean cost',
  },
};

export function kindOf(metric: Metric): MetricKind {
  return typeof metric === 'string' ? metric : 'within' in metric ? 'within' : 'costs';
}
