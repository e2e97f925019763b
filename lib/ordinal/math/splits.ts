/** Stratified splits that keep each subject, each scene and each set of exact duplicates on one side. */
import { best, range } from './numbers';
import { Partition } from './partition';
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

/** A group number for each sample: those that share a subject, a scene or their bytes, even through others, share one. */
export function groupsOf(samples: readonly Readonly<{ subject?: string; scene?: number; hash: string }>[]): number[] {
  const partition = new Partition(samples.length);
  const shared = [
    samples.map(({ subject }, row) => (subject ? `subject ${subject}` : row)),
    samples.map(({ hash }) => hash),
    samples.map(({ scene }, row) => scene ?? -1 - row),
  ];
  for (const [first, ...rest] of shared.flatMap(membersOf)) {
    for (const row of rest) partition.join(first, row);
  }
  return partition.groups();
}

/**
 * The rows that only repeat a picture, as each rating of it does. The row of its median rating stands for it in every
 * figure, and the higher of two.
 */
export function repeatsOf(
  samples: readonly Readonly<{ name?: string; hash?: string; level: number; value?: number }>[],
): Set<number> {
  const pictures = membersOf(samples.map(({ name, hash }, row) => (name === undefined ? row : `${hash} ${name}`)));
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
