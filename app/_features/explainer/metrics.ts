import type { Metric } from '@/lib/ordinal';
import { LABELS } from './levels';

/** How many pictures each level has. Only `macro-mae` minds. */
export const COUNTS = [40, 30, 20, 7, 3];

const LOPSIDED = LABELS.map((_, truth) => LABELS.map((_, answer) => Math.max(answer - truth, 3 * (truth - answer))));

export const METRICS = {
  mae: { metric: 'mae', label: 'Mean error', description: 'Each level away costs 1.' },
  accuracy: { metric: 'accuracy', label: 'Accuracy', description: 'Every miss costs 1, near or far.' },
  mse: { metric: 'mse', label: 'Squared error', description: 'Far misses cost much more. Kappa trains on it too.' },
  macro: { metric: 'macro-mae', label: 'Balanced error', description: 'Rare levels weigh more. Here brown is rarest.' },
  within: { metric: { within: 1 }, label: 'Within one', description: 'A neighbouring level counts as right.' },
  costs: {
    metric: { costs: LOPSIDED },
    label: 'Your own costs',
    description: 'Here, too low costs three times as much.',
  },
} satisfies Record<string, { metric: Metric; label: string; description: string }>;

export type MetricName = keyof typeof METRICS;
