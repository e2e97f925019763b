/**
 * Pictures as short vectors whose dot products say how alike they are: Nyström's form of a Gaussian process. Each
 * picture is compared with a few hundred landmarks, so time and memory grow linearly. See docs/method.md.
 */
import { cholesky, solveLower } from './cholesky';
import { clamp, dot, joined, mean, range } from './numbers';

export const LANDMARKS = 256;
/** A feature that hardly varies among the landmarks must not decide alone. */
const FARTHEST = 3;
/** It keeps equal landmarks from making the matrix singular. */
const JITTER = 1e-3;

export interface Embedding {
  readonly width: number;
  /** Row by row. */
  readonly rows: Float32Array;
  /** For each picture, the variance that its row does not carry. With the row's squared length it is 1 on average. */
  readonly own: Float32Array;
}

export function rowsOf({ width, rows }: Embedding): Float32Array[] {
  return range(rows.length / width).map((row) => rows.subarray(row * width, (row + 1) * width));
}

/**
 * From the landmarks' standardised features, the function that weighs any picture's. Each group of features
 * counts the same, whatever its size. Lengths are 1 only on average, as an extreme picture may have an extreme score.
 */
export function weigher(
  landmarks: readonly Float32Array[],
  groups: readonly number[],
): (standardised: Float32Array) => Float32Array {
  const weights = joined(groups.map((size) => new Float32Array(size).fill(size ** -0.5)));
  const weigh = (vector: Float32Array): Float32Array =>
    vector.map((value, i) => clamp(value, -FARTHEST, FARTHEST) * weights[i]);
  const length = Math.sqrt(mean(landmarks.map(weigh).map((vector) => dot(vector, vector)))) || 1;
  for (let i = 0; i < weights.length; i++) weights[i] /= length;
  return weigh;
}

/** From the landmarks' likenesses to each other, the function from a picture's likenesses to its row. */
export function embedder(likenesses: Float32Array): (toLandmarks: Float32Array) => Float32Array {
  const size = Math.sqrt(likenesses.length);
  const matrix = Float64Array.from(likenesses, (value, at) => value + (at % (size + 1) === 0 ? JITTER : 0));
  const factor = cholesky(matrix, size);
  return (toLandmarks) => solveLower(factor, toLandmarks);
}
