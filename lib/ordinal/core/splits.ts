/** Stratified splits that keep each subject, and each set of exact duplicates, on one side. */
import { best, range } from './numbers';
import { shuffled, type Random } from './random';
import { countLevels } from './scale';

/** The rows of each distinct key. */
export function membersOf(keys: readonly unknown[]): number[][] {
  const members = new Map<unknown, number[]>();
  keys.forEach((key, row) => {
    if (!members.get(key)?.push(row)) members.set(key, [row]);
  });
  return [...members.values()];
}

/** A group number for each sample: samples that share a subject or their bytes, even through others, share a group. */
export function groupsOf(samples: readonly { readonly subject?: string; readonly hash: string }[]): number[] {
  const parents = range(samples.length);
  const root = (row: number): number => {
    while (parents[row] !== row) row = parents[row] = parents[parents[row]];
    return row;
  };
  const bySubject = membersOf(samples.map(({ subject }, row) => (subject ? `subject ${subject}` : row)));
  for (const [first, ...rest] of [...bySubject, ...membersOf(samples.map(({ hash }) => hash))]) {
    for (const row of rest) parents[root(row)] = root(first);
  }
  return parents.map(root);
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
