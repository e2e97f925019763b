/** The loss that a cost gives under natural thresholds. It is convex in the score and never below the cost. */
import type { Costs } from './costs';
import { clamp, range, sigmoid, softplus } from './numbers';

/** τ for labels whose standard deviation is `spread` levels: 0.25 on five levels, about 2.5 on a hundred. */
export function temperature(spread: number): number {
  return Math.max(0.25, spread / 7);
}

/** ℓ(z) = log₂(1 + e^(−z)), without overflow. */
function logistic(z: number): number {
  return softplus(-z) / Math.LN2;
}

/**
 * L(s, y): each threshold adds the step in cost across it, times ℓ of the margin by which the score is on the truth's
 * side. On two levels under `mae`, a score on the threshold has a loss of 1.
 */
export function loss(score: number, truth: number, costs: Costs, tau: number): number {
  const row = costs[truth];
  let total = 0;
  for (let k = 0; k < row.length - 1; k++) {
    const side = k >= truth ? 1 : -1;
    total += side * (row[k + 1] - row[k]) * logistic((side * (k + 0.5 - score)) / tau);
  }
  return total;
}

/** ∂L/∂s. */
export function lossSlope(score: number, truth: number, costs: Costs, tau: number): number {
  const row = costs[truth];
  let total = 0;
  for (let k = 0; k < row.length - 1; k++) {
    const side = k >= truth ? 1 : -1;
    total += (row[k + 1] - row[k]) * sigmoid((side * (score - k - 0.5)) / tau);
  }
  return total / (tau * Math.LN2);
}

export type Slope = (score: number, truth: number) => number;

/** `lossSlope` from a table, in constant time whatever the number of levels. A score of NaN gives NaN. */
export function tabulateSlope(costs: Costs, tau: number): Slope {
  const step = tau / 8;
  const start = -12 * tau;
  const last = Math.ceil((costs.length - 1 - 2 * start) / step);
  const rows: (Float64Array | undefined)[] = [];
  return (score, truth) => {
    const row = (rows[truth] ??= Float64Array.from(range(last + 2), (i) =>
      lossSlope(start + i * step, truth, costs, tau),
    ));
    const position = clamp((score - start) / step, 0, last);
    const cell = Math.floor(position);
    return row[cell] + (position - cell) * (row[cell + 1] - row[cell]);
  };
}
