import { addScaled, dot, range } from '../../lib/ordinal/math/numbers';
import { around, seeded } from '../../lib/ordinal/math/random';
import { standardise } from '../../lib/ordinal/math/standardise';
import { startDevice } from '../../lib/ordinal/backends/device';
import { tensorCount } from '../../lib/ordinal/backends/tensors';
import { FeatureTable } from '../../lib/ordinal/training/head/table';

const WIDTH = 22;

/** The largest error, as a share of the largest expected number. */
function errorOf(found: Float32Array[], expected: ArrayLike<number>[]) {
  const [all, wanted] = [found, expected].map((vectors) => vectors.flatMap((vector) => Array.from(vector)));
  return Math.max(...wanted.map((value, i) => Math.abs(all[i] - value))) / Math.max(...wanted.map(Math.abs));
}

/** A table's two products beside plain loops, and the tensors that it holds when it is done with them. */
export async function products(backend, rows: number) {
  const { kernels } = await startDevice(backend, '/sdk/');
  const random = seeded(rows);
  const vectors = (count, length) => range(count).map(() => new Float32Array(length).map(() => around(random, 1)));
  const [raw, weights, factors] = [vectors(rows, WIDTH), vectors(3, WIDTH), vectors(3, rows)];
  const before = tensorCount();
  const table = await FeatureTable.from(
    kernels,
    WIDTH,
    raw.map((features) => ({ features, setsStandard: true })),
  );
  const matrix = raw.map((features) => standardise(features, table.standard));
  const scores = weights.map((vector) => matrix.map((row) => dot(row, vector)));
  const sums = factors.map((vector) => {
    const total = new Float32Array(WIDTH);
    matrix.forEach((row, i) => addScaled(total, vector[i], row));
    return total;
  });
  const errors = [errorOf(await table.times(weights), scores), errorOf(await table.combine(factors), sums)];
  const held = tensorCount() - before;
  table.dispose();
  return { errors, held, leaked: tensorCount() - before };
}
