/**
 * A few directions hold most of the features' variance, which makes plain gradient steps crawl. Damping just those
 * directions lets the head converge in a dozen passes and not a hundred.
 */
import { addScaled, dot, joined, range } from '../../core/numbers';
import { around, type Random } from '../../core/random';
import { DeviceMatrix } from '../../network/matrix';
import type { FeatureTable, Vectors } from './table';

const DIRECTIONS = 24;
const ROUNDS = 3;

export interface Preconditioner {
  /** For each gradient and its penalty, roughly solves (curvature · covariance + penalty · I) x = gradient. */
  solve(gradients: Vectors, curvature: number, penalties: readonly number[]): Float32Array[];
  dispose(): void;
}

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
  // Pictures that are all alike leave no direction.
  if (directions.length === 0) directions = [{ vector: new Float32Array(table.width), variance: 0 }];
  const count = directions.length;
  const basis = new DeviceMatrix(table.kernels, joined(directions.map(({ vector }) => vector)), count);
  const rest = Math.min(...directions.map(({ variance }) => variance));
  return {
    solve(gradients, curvature, penalties) {
      const gain = (variance: number, column: number): number => 1 / (curvature * variance + penalties[column]);
      const corrections = basis.times(joined(gradients)).map((along, i) => {
        const column = Math.floor(i / count);
        return along * (gain(directions[i % count].variance, column) - gain(rest, column));
      });
      const steps = basis.combine(corrections);
      return gradients.map((gradient, column) => {
        const step = steps.subarray(column * table.width, (column + 1) * table.width);
        addScaled(step, gain(rest, column), gradient);
        return step;
      });
    },
    dispose: () => basis.dispose(),
  };
}
