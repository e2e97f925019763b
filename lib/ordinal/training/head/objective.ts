/** A metric's loss, at a size that does not depend on the scale or on the unit of the costs. */
import { costMatrix } from '../../math/costs';
import { loss, tabulateSlope, temperature, type Slope } from '../../math/loss';
import { deviation, mean, quantile } from '../../math/numbers';
import { countLevels } from '../../math/scale';
import type { Metric } from '../../math/types';

export interface Objective {
  /** The labels' standard deviation, in levels. */
  readonly spread: number;
  readonly slope: Slope;
  loss(score: number, truth: number): number;
}

/**
 * The costs are scaled so that the loss bends, near the truth, as ½ (error / spread)² does. One list of penalties then
 * serves every metric and every scale.
 */
export function objectiveOf(metric: Metric, levels: readonly number[], levelCount: number): Objective {
  const spread = Math.max(0.5, deviation(levels));
  const tau = temperature(spread);
  const given = costMatrix(metric, countLevels(levels, levelCount));
  const largest = Math.max(...given.map((row) => Math.max(...row)));
  const unit = given.map((row) => row.map((cost) => cost / largest));

  const slope = tabulateSlope(unit, tau);
  // A metric that forgives near misses is flat there, so the bend is measured where its costs begin.
  const forgiven = unit.map((row) => row.filter((cost) => cost === 0).length);
  const reach = spread / 2 + (quantile(forgiven, 0.5) - 1) / 2;
  const bend = mean(levels.map((level) => slope(level + reach, level) - slope(level - reach, level))) / spread;
  const factor = bend > 0 ? 1 / (bend * spread ** 2) : 1;
  return {
    spread,
    slope: (score, truth) => factor * slope(score, truth),
    loss: (score, truth) => factor * loss(score, truth, unit, tau),
  };
}
