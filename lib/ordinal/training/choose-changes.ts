/**
 * Which changes a model may ignore. Brightness, colour, size or the side can be the label itself, so each is put to a
 * test: a small ridge regression on some of the pictures and features, with and without it, on held-out folds.
 */
import { DeviceMatrix } from '../backends/matrix';
import { AUGMENTATION_OF } from '../math/changes';
import { cholesky, solveLower } from '../math/cholesky';
import { distinct } from '../math/lists';
import { thinned } from '../math/novelty';
import { addScaled, clamp, deviation, dot, joined, mean, pick, quantile, range } from '../math/numbers';
import { foldSplits, membersOf } from '../math/splits';
import type { Augmentation, Change } from '../math/types';
import type { Task } from './head/fit';
import type { FeatureTable } from './head/table';
import { foldsAmong, type Plan } from './plan';
import type { View } from './draw-views';

/** The tests use at most so many pictures, and about so many features. */
export const TEST_PICTURES = 150;
const TEST_FEATURES = 1000;
/** The ridge, over the number of features. A view's is smaller, so that the test is stricter than training. */
const RIDGE = { picture: 0.1, view: 0.01 };
/** A change does harm if it raises the mean error by this share, by so many levels, and by so many standard errors. */
const HARM = { share: 0.15, levels: 0.03, standardErrors: 2 };

export interface Test {
  readonly table: FeatureTable;
  readonly plan: Plan;
  readonly task: Task;
  /** Some of its rows, and their features. */
  readonly rows: readonly number[];
  readonly vectors: readonly Float32Array[];
}

/** `vectors` are the rows' and then some differences. It gives each row's held-out error, with some of those ignored. */
async function errorsOf(
  { table, plan, task: { levels, levelCount, seed }, rows }: Test,
  vectors: readonly Float32Array[],
): Promise<(ignored?: readonly number[]) => number[]> {
  const stride = Math.max(1, Math.floor(table.width / TEST_FEATURES));
  const values = joined(vectors.map((vector) => thinned(vector, stride)));
  const matrix = new DeviceMatrix(table.kernels, values, vectors.length);
  const products = await matrix.times(values).finally(() => matrix.dispose());
  const product = (a: number, b: number): number => (products[a * vectors.length + b] * vectors.length) / values.length;
  const truths = pick(levels, rows);
  const folds = foldSplits(foldsAmong(rows, levels, plan.groups, seed));
  return (ignored = []) => {
    const errors = rows.map(() => 0);
    for (const { inside, outside } of folds.filter((fold) => fold.outside.length > 0)) {
      const known = [...outside, ...ignored.map((view) => rows.length + view)];
      const size = known.length;
      const system = new Float64Array(size * size);
      for (let i = 0; i < size; i++) {
        for (let j = 0; j <= i; j++) system[i * size + j] = product(known[i], known[j]);
        system[i * size + i] += i < outside.length ? RIDGE.picture : RIDGE.view;
      }
      const factor = cholesky(system, size);
      const centre = mean(pick(truths, outside));
      const wanted = solveLower(
        factor,
        known.map((at, i) => (i < outside.length ? truths[at] - centre : 0)),
      );
      for (const at of inside) {
        const likeness = known.map((other) => product(at, other));
        const score = centre + dot(wanted, solveLower(factor, likeness));
        errors[at] = Math.abs(clamp(score, 0, levelCount - 1) - truths[at]);
      }
    }
    return errors;
  };
}

/** The pictures of one subject or scene are one piece of evidence. A regression that only guesses has nothing to lose. */
function harms({ plan, rows, task }: Test, errors: readonly number[], without: readonly number[]): boolean {
  const truths = pick(task.levels, rows);
  const median = quantile(truths, 0.5);
  if (mean(without) >= mean(truths.map((truth) => Math.abs(truth - median)))) return false;
  const rises = membersOf(pick(plan.groups, rows)).map((own) => mean(own.map((i) => errors[i] - without[i])));
  const chance = (HARM.standardErrors * deviation(rises)) / Math.sqrt(rises.length);
  return mean(rises) > Math.max(HARM.share * mean(without), HARM.levels, chance);
}

/** The table holds the mean of each picture and its mirror image, and `sides` the test's pictures alone, standardised. */
export async function mirrorHarms(test: Test, sides: readonly Float32Array[]): Promise<boolean> {
  const both = await errorsOf(test, test.vectors);
  return harms(test, both(), (await errorsOf(test, sides))());
}

/** The views are the table's last rows. Of the changes that `given` leaves open, the most harmless are taken first. */
export async function ignorableChanges(test: Test, views: readonly View[], given: Augmentation): Promise<Change[]> {
  const { table, vectors } = test;
  const changes = distinct(views.map(({ change }) => change));
  const [forced, open] = [true, undefined].map((choice) =>
    changes.filter((change) => given[AUGMENTATION_OF[change]] === choice),
  );
  if (open.length === 0) return forced;
  const viewRows = range(views.length).map((view) => table.rows - views.length + view);
  const pictures = await table.read(views.map(({ row }) => row));
  const differences = await table.read(viewRows);
  differences.forEach((vector, view) => addScaled(vector, -1, pictures[view]));
  const errors = await errorsOf(test, [...vectors, ...differences]);
  const ignoring = (some: readonly Change[]): number[] =>
    errors(range(views.length).filter((view) => some.includes(views[view].change)));
  const without = ignoring(forced);
  if (!harms(test, ignoring([...forced, ...open]), without)) return [...forced, ...open];

  const alone = new Map(open.map((change) => [change, mean(ignoring([...forced, change]))]));
  const kept = [...forced];
  for (const [change] of [...alone].sort((a, b) => a[1] - b[1]))
    if (!harms(test, ignoring([...kept, change]), without)) kept.push(change);
  return kept;
}
