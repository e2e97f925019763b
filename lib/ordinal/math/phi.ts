/**
 * φ turns any thresholds b into the natural ones: it is the increasing piecewise-linear map with φ(b_k) = k + ½ and
 * slope 1 at both ends. From "A Natural Threshold Model for Ordinal Regression", doi 10.1007/s11063-022-11073-4.
 */
import { clamp, range, rank, sum } from './numbers';

/** A level is at least 1/8 and at most 8 wide before φ, so every level is reachable and no error is blown up. */
export const MAX_SLOPE = 8;

/** The slope of φ within a level. */
export function phiSlope(thresholds: readonly number[], level: number): number {
  return level === 0 || level === thresholds.length ? 1 : 1 / (thresholds[level] - thresholds[level - 1]);
}

/** `phi([-1, 1.5, 10], 10)` is 2.5. */
export function phi(thresholds: readonly number[], score: number): number {
  const level = rank(thresholds, score);
  const from = Math.max(0, level - 1);
  const value = from + 0.5 + (score - thresholds[from]) * phiSlope(thresholds, level);
  // Rounding must not lift a score from just under a threshold onto it.
  return level < thresholds.length ? Math.min(value, (level + 0.5) * (1 - Number.EPSILON)) : value;
}

/** φ as a 1–Q–1 network: φ(s) = bias + Σ outputs_j · relu(inputs_j · s + offsets_j). */
export interface ReluLayer {
  readonly inputs: number[];
  readonly offsets: number[];
  readonly outputs: number[];
  readonly bias: number;
}

export function phiLayer(thresholds: readonly number[]): ReluLayer {
  const bends = thresholds.map((_, k) => phiSlope(thresholds, k + 1) - (k === 0 ? 0 : phiSlope(thresholds, k)));
  return {
    inputs: [-1, ...thresholds.map(() => 1)],
    offsets: [thresholds[0], ...thresholds.map((threshold) => -threshold)],
    outputs: [-1, ...bends],
    bias: 0.5,
  };
}

/** Adds `factor` times ∂φ(score)/∂b to `gradient`. Only the two thresholds around the score move it. */
export function addPhiGradient(thresholds: readonly number[], score: number, factor: number, gradient: number[]): void {
  const level = rank(thresholds, score);
  const slope = phiSlope(thresholds, level);
  if (level === 0 || level === thresholds.length) {
    gradient[Math.max(0, level - 1)] -= factor;
    return;
  }
  const share = (score - thresholds[level - 1]) * slope;
  gradient[level - 1] -= factor * slope * (1 - share);
  gradient[level] -= factor * slope * share;
}

/**
 * φ's trainable parameters are the logarithms of its inner levels' widths, so its slopes are positive whatever they
 * are, and all zeros give the identity. Shift and overall scale belong to the head: the outer thresholds stay put.
 */
export function thresholdsFromWidths(logWidths: readonly number[]): number[] {
  const reach = Math.log(MAX_SLOPE) / 2;
  const widths = logWidths.map((value) => Math.exp(clamp(value, -reach, reach)));
  const unit = widths.length / sum(widths);
  const thresholds = [0.5];
  for (const width of widths) thresholds.push(thresholds[thresholds.length - 1] + width * unit);
  return thresholds;
}

/** Carries a gradient by the thresholds back to the parameters of `thresholdsFromWidths`. */
export function widthGradient(thresholds: readonly number[], gradient: readonly number[]): number[] {
  const span = thresholds.length - 1;
  const byStretch = gradient.reduce((total, value, k) => total + (value * (thresholds[k] - 0.5)) / span, 0);
  let above = sum(gradient);
  return range(span).map((k) => {
    above -= gradient[k];
    return (thresholds[k + 1] - thresholds[k]) * (above - byStretch);
  });
}
