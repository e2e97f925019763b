/** An adapted model's intervals: the model's own, widened or narrowed by one factor. */
import { widenedBy, type Calibration } from '../math/calibration';
import { clamp, dot, interpolate, sum } from '../math/numbers';
import type { Scale } from '../math/types';
import { valueOfScore } from '../math/units';
import type { Label } from './labels';
import { nearestTo, usualError, type Target } from './targets';

/** The model's own calibration weighs as much as so many examples. */
const OWN_WEIGHT = 8;
/** The mean size of an error: in units of `usualError`, and of the reach of a 90% interval. */
const MEAN_SIZE = { deviations: 0.85, reaches: 0.46 };
/** The standard deviation of those sizes, over their mean. */
const SIZE_DEVIATION = 0.85;
/** A wrong label counts as no more than so many usual errors. */
const LARGEST = 5;
/** Errors are too small to trust when their mean size is below this, and so many standard errors below 1. */
const TOO_SMALL = { size: 0.65, standardErrors: 2.5 };

/** The size of an out-of-sample error, which is 1 on average where the intervals are right. */
export function errorSize(calibration: Calibration, score: number, { value }: Label, target: Target): number {
  const { estimates, cuts } = calibration;
  if (typeof estimates === 'object' && value !== undefined) {
    const [centre, reach] = [estimates.centre, estimates.reach].map((curve) => interpolate(estimates.at, curve, score));
    if (reach > 0) return Math.abs(value - centre) / (MEAN_SIZE.reaches * reach);
  }
  const shown = clamp(score, -0.5, cuts.length + 0.5);
  const usual = MEAN_SIZE.deviations * usualError(calibration, shown, target.vagueness);
  return Math.abs(nearestTo(shown, target) - shown) / usual;
}

/** Whether a model errs so much less than it expects that it has probably learned from these very pictures. */
export function seemsSeen(sizes: readonly number[], shares: readonly number[]): boolean {
  const count = sum(shares);
  const limit = 1 - (TOO_SMALL.standardErrors * SIZE_DEVIATION) / Math.sqrt(count);
  return dot(sizes, shares) / count < Math.min(TOO_SMALL.size, limit);
}

/** `shares` say how much of an example each error is: the frames of a burst add up to one. */
export function widened(
  calibration: Calibration,
  sizes: readonly number[],
  shares: readonly number[],
  leastFactor: number,
): Calibration {
  const seen = sum(sizes.map((size, i) => shares[i] * Math.min(size, LARGEST)));
  const weight = OWN_WEIGHT + sum(shares);
  // Half a standard error to the safe side, as in training.
  const margin = 1 + (0.5 * SIZE_DEVIATION) / Math.sqrt(weight);
  return widenedBy(calibration, Math.max(leastFactor, (margin * (OWN_WEIGHT + seen)) / weight));
}

/** Fitted curves end at the scores that training saw. A corrected score may go anywhere, so they go on to the ends. */
export function overWholeScale(scale: Scale, calibration: Calibration): Calibration {
  const { estimates } = calibration;
  if (typeof estimates !== 'object') return calibration;
  const { at, centre, reach } = estimates;
  const first = 0;
  const last = at.length - 1;
  const before = at[first] > 0.5 ? [-0.5] : [];
  const after = at[last] < scale.levels.length - 1.5 ? [scale.levels.length - 0.5] : [];
  const values = (scores: number[]): number[] => scores.map((score) => valueOfScore(scale, score) ?? NaN);
  return {
    ...calibration,
    estimates: {
      ...estimates,
      at: [...before, ...at, ...after],
      centre: [...values(before), ...centre, ...values(after)],
      reach: [...before.map(() => reach[first]), ...reach, ...after.map(() => reach[last])],
    },
  };
}
