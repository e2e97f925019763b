/**
 * A few directions hold most of the features' variance, which makes plain gradient steps crawl. Damping just those
 * directions lets the head converge in a dozen passes and not a hundred.
 */
import { addScaled, dot, joined, range } from '../../math/numbers';
import { around, type Random } from '../../math/random';
import { DeviceMatrix } from '../../backends/matrix';
import { addPairGradients, type FeatureTable, type Vectors } from './table';

const DIRECTIONS = 24;
const ROUNDS = 3;
const TINY = 1e-12;

/** A head's penalty is ½ stiffness · Σ weight² / relevance. */
export interface Regulariser {
  readonly stiffness: number;
  readonly relevance: Float32Array;
}

export interface Preconditioner {
  /** For each gradient and its regulariser, roughly solves (curvature · covariance + stiffness / relevance) x = gradient. */
  solve(gradients: Vectors, curvature: number, regularisers: readonly Regulariser[]): Promise<Float32Array[]>;
  dispose(): void;
}

interface Direction {
  readonly vector: Float32Array;
  readonly variance: number;
}

function times(vector: Float32Array, factors: Float32Array): Float32Array {
  const product = new Float32Array(vector.length);
  for (let i = 0; i < vector.length; i++) product[i] = vector[i] * factors[i];
  return product;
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

/** Solves (matrix + diagonal) x = right by elimination. The sum is positive definite, so no rows need swapping. */
function solveSmall(matrix: Float32Array, diagonal: readonly number[], right: Float32Array): Float32Array {
  const size = diagonal.length;
  const rows = diagonal.map((extra, i) => {
    const row = Float64Array.of(...matrix.subarray(i * size, (i + 1) * size), right[i]);
    row[i] += extra;
    return row;
  });
  rows.forEach((pivot, i) => {
    for (const row of rows) {
      const factor = row === pivot ? 0 : row[i] / pivot[i];
      for (let j = i; j <= size; j++) row[j] -= factor * pivot[j];
    }
  });
  return Float32Array.from(rows, (row, i) => row[size] / row[i]);
}

export async function preconditionerOf(table: FeatureTable, random: Random): Promise<Preconditioner> {
  const pictures = table.setsStandard.filter(Boolean).length;
  /** Under a square loss: each row's gradient, where the scores have moved so. */
  function pullOf(moves: Float32Array): Float32Array {
    const pulls = moves.map((move, row) => (table.setsStandard[row] ? move : 0));
    addPairGradients(pulls, moves, table.pairs, 1);
    return pulls;
  }
  let directions: Direction[] = range(Math.min(DIRECTIONS, pictures + table.pairs.length)).map(() => ({
    vector: new Float32Array(table.width).map(() => around(random, 1)),
    variance: 0,
  }));
  for (let round = 0; round < ROUNDS && directions.length > 0; round++) {
    const moves = await table.times(directions.map(({ vector }) => vector));
    directions = orthonormal(await table.combine(moves.map(pullOf)), pictures);
  }
  // Pictures that are all alike leave no direction.
  if (directions.length === 0) directions = [{ vector: new Float32Array(table.width), variance: 0 }];
  const count = directions.length;
  const basis = new DeviceMatrix(table.kernels, joined(directions.map(({ vector }) => vector)), count);
  const rest = Math.min(...directions.map(({ variance }) => variance));
  const overlaps = new WeakMap<Float32Array, Promise<Float32Array>>();
  /** The directions' dot products with each other, in which each feature counts by its relevance. */
  function overlapsUnder(relevance: Float32Array): Promise<Float32Array> {
    const found =
      overlaps.get(relevance) ?? basis.times(joined(directions.map(({ vector }) => times(vector, relevance))));
    overlaps.set(relevance, found);
    return found;
  }
  return {
    // The covariance is taken as the directions' excess over the rest, which acts as more penalty. Woodbury's identity
    // then leaves one small system for each head.
    async solve(gradients, curvature, regularisers) {
      const along = await basis.times(
        joined(gradients.map((gradient, i) => times(gradient, regularisers[i].relevance))),
      );
      const dampings = regularisers.map(({ stiffness }) => stiffness + curvature * rest);
      const matrices = await Promise.all(regularisers.map(({ relevance }) => overlapsUnder(relevance)));
      const corrections = matrices.map((matrix, i) =>
        solveSmall(
          matrix,
          directions.map(({ variance }) => dampings[i] / (curvature * (variance - rest) + TINY)),
          along.subarray(i * count, (i + 1) * count),
        ),
      );
      const steps = await basis.combine(joined(corrections));
      return gradients.map((gradient, i) => {
        const step = steps.subarray(i * table.width, (i + 1) * table.width);
        const { relevance } = regularisers[i];
        for (let j = 0; j < step.length; j++) step[j] = (relevance[j] * (gradient[j] - step[j])) / dampings[i];
        return step;
      });
    },
    dispose: () => basis.dispose(),
  };
}
