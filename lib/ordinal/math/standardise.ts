/** The mean and spread of each feature, and how far a picture lies from them. */

/** Keeps a feature that hardly varies in training from being blown up. Features lie between 0 and 6. */
const VARIANCE_FLOOR = 1e-4;
/** No one feature may make a picture unfamiliar on its own. */
export const FARTHEST = 8;

export interface Standard {
  readonly mean: Float32Array;
  readonly deviation: Float32Array;
}

export class Moments {
  count = 0;
  private readonly sums: Float64Array;
  private readonly squares: Float64Array;

  constructor(length: number) {
    this.sums = new Float64Array(length);
    this.squares = new Float64Array(length);
  }

  add(features: Float32Array): void {
    this.count++;
    for (let i = 0; i < features.length; i++) {
      this.sums[i] += features[i];
      this.squares[i] += features[i] * features[i];
    }
  }

  standard(): Standard {
    const mean = Float32Array.from(this.sums, (total) => total / this.count);
    const variance = (i: number): number => Math.max(0, this.squares[i] / this.count - mean[i] ** 2);
    return { mean, deviation: mean.map((_, i) => Math.sqrt(variance(i) + VARIANCE_FLOOR)) };
  }
}

/** Any number of feature vectors, laid end to end. */
export function standardise(features: Float32Array, { mean, deviation }: Standard): Float32Array<ArrayBuffer> {
  const result = new Float32Array(features.length);
  for (let at = 0; at < features.length; at += mean.length) {
    for (let i = 0; i < mean.length; i++) result[at + i] = (features[at + i] - mean[i]) / deviation[i];
  }
  return result;
}

/**
 * The mean number of deviations between a picture's standardised features and the mean. For a picture that was itself
 * one of `among` behind the mean and the deviations, it is the distance that it would have had from the others.
 */
export function distanceOf(standardised: Float32Array, among = Infinity): number {
  const others = 1 / Math.max(1, among - 1);
  let total = 0;
  for (let i = 0; i < standardised.length; i++) {
    const square = standardised[i] * standardised[i];
    total += Math.min(FARTHEST, Math.sqrt((square * (1 + others)) / Math.max(1e-6, 1 - square * others)));
  }
  return total / standardised.length;
}
