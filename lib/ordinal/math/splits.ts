/** Stratified splits that keep each subject, each scene and each set of exact duplicates on one side. */
import { groupBy } from './lists';
import { best, range } from './numbers';
import { shuffled, type Random } from './random';
import type { Box, Sample } from './types';
import { countLevels } from './scale';

/** Test pictures are only scored: no weight and no setting is fitted to them. */
export function isLearned({ split }: Pick<Sample, 'split'>): boolean {
  return split !== 'test';
}

/** Rows in groups that can be joined: a union-find. Each group goes by one of its rows. */
export class Partition {
  private readonly parents: number[];

  constructor(count: number) {
    this.parents = range(count);
  }

  groupOf(row: number): number {
    const { parents } = this;
    while (parents[row] !== row) row = parents[row] = parents[parents[row]];
    return row;
  }

  /** The joined group goes by the row that `a`'s went by. */
  join(a: number, b: number): void {
    this.parents[this.groupOf(b)] = this.groupOf(a);
  }

  /** The group of each row. */
  groups(): number[] {
    return this.parents.map((_, row) => this.groupOf(row));
  }
}

/** The rows of each distinct key. */
export function membersOf(keys: readonly unknown[]): number[][] {
  return [...groupBy(keys.keys(), (row) => keys[row]).values()];
}

/** Each list has a key for each row. Rows that share a key in any list, even through other rows, get one group number. */
export function joinedGroups(...lists: readonly (readonly unknown[])[]): number[] {
  const partition = new Partition(lists[0].length);
  for (const [first, ...rest] of lists.flatMap(membersOf)) for (const row of rest) partition.join(first, row);
  return partition.groups();
}

/** By row, a number from 0 for each scene of several pictures. A lone picture has none. */
export function sceneNumbers(scenes: readonly number[]): Map<number, number> {
  const shared = membersOf(scenes).filter((rows) => rows.length > 1);
  return new Map(shared.flatMap((rows, scene) => rows.map((row) => [row, scene] as const)));
}

/** A group number for each sample: those that share a subject, a scene or their bytes, even through others, share one. */
export function groupsOf(
  samples: readonly Readonly<{ subject?: string; scene?: number; hash: string; picture?: string }>[],
): number[] {
  return joinedGroups(
    samples.map(({ subject }, row) => (subject ? `subject ${subject}` : row)),
    samples.map(({ hash, picture }) => picture ?? hash),
    samples.map(({ scene }, row) => scene ?? -1 - row),
  );
}

/**
 * The rows that only repeat a picture, as each rating of it does. The row of its median rating stands for it in every
 * figure, and the higher of two.
 */
export function repeatsOf(
  samples: readonly Readonly<{ name?: string; hash?: string; region?: Box; level: number; value?: number }>[],
): Set<number> {
  const pictures = membersOf(
    samples.map(({ name, hash, region }, row) => (name === undefined ? row : JSON.stringify([hash, name, region]))),
  );
  const byRating = (a: number, b: number): number =>
    samples[a].level - samples[b].level || (samples[a].value ?? 0) - (samples[b].value ?? 0);
  return new Set(pictures.flatMap((rows) => rows.sort(byRating).toSpliced(rows.length >> 1, 1)));
}

/**
 * A fold number for each sample. Whole groups are dealt out, largest first, each to the fold that holds least of its
 * levels, so that every fold has about the same mix. With fewer groups than folds, the last folds stay empty.
 */
export function assignFolds(
  levels: readonly number[],
  groups: readonly number[],
  foldCount: number,
  random: Random,
): number[] {
  const totals = countLevels(levels, levels.reduce((highest, level) => Math.max(highest, level), 0) + 1);
  const folds = range(foldCount).map((index) => ({ index, size: 0, counts: totals.map(() => 0) }));
  const assigned = new Array<number>(levels.length);
  const queue = shuffled(membersOf(groups), random).sort((a, b) => b.length - a.length || levels[a[0]] - levels[b[0]]);
  for (const rows of queue) {
    const fold = best(folds, ({ size, counts }) =>
      rows.reduce(
        (load, row) => load + counts[levels[row]] / totals[levels[row]],
        (rows.length * size) / levels.length,
      ),
    );
    for (const row of rows) {
      assigned[row] = fold.index;
      fold.counts[levels[row]]++;
      fold.size++;
    }
  }
  return assigned;
}

/** For each fold that has rows: those rows, and all the others. */
export function foldSplits(folds: readonly number[]): { inside: number[]; outside: number[] }[] {
  return membersOf(folds).map((inside) => ({
    inside,
    outside: range(folds.length).filter((row) => folds[row] !== folds[inside[0]]),
  }));
}
