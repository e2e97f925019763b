/**
 * A few directions hold most of the features' variance, which makes plain gradient steps crawl. Damping just those
 * directions lets the head converge in a dozen passes and not a hundred.
 */
import { addScaled, dot, range } from '../../core/numbers';
import { around, type Random } from '../../core/random';
import type { FeatureTable } from './table';

const DIRECTIONS = 24;
const ROUNDS = 3;

/** Roughly solves (curvature · covariance + penalty · I) x = gradient. */
export type Preconditioner = (gradient: Float32Array, curvature: number, penalty: number) => Float32Array;

interface Direction {
  readonly vector: Float32Array;
  readonly variance: number;
}

/** Gram–Schmidt. What is left of each vector's length tells the variance along it. Spent ones are dropped. */
function orthonormal(vectors: readonly Float32Array[], rows: number): Direction[] {
  const directions: Direction[] = [];
  for (const vector of vectors) {
    const before = Math.sqrt(dot(vector, vector));
    for (const other of directions) addScaled(vector, -dot(vector, other.vector), other.vector);
    const length = Math.sqrt(dot(vector, vector));
    if (length > 1e-3 * before)
      directions.push({ vector: vector.map((value) => value / length), variance: length / rows });
  }
  return directions;
}

export async function preconditionerOf(table: FeatureTable, random: Random): Promise<Preconditioner> {
  let directions: Direction[] = range(Math.min(DIRECTIONS, table.rows)).map(() => ({
    vector: new Float32Array(table.width).map(() => around(random, 1)),
    variance: 0,
  }));
  for (let round = 0; round < ROUNDS && directions.length > 0; round++) {
    directions = orthonormal(
      await table.combine(await table.times(directions.map(({ vector }) => vector))),
      table.rows,
    );
  }
  const rest = directions.length > 0 ? Math.min(...directions.map(({ variance }) => variance)) : 0;
  return (gradient, curvature, penalty) => {
    const elsewhere = 1 / (curvature * rest + penalty);
    const step = new Float32Array(gradient.length);
    addScaled(step, elsewhere, gradient);
    for (const { vector, variance } of directions) {
      addScaled(step, dot(gradient, vector) * (1 / (curvature * variance + penalty) - elsewhere), vector);
    }
    return step;
  };
}
