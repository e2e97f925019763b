/** A project's comparisons of two pictures. */
import { LIMITS, RungError, type RowComparison } from '../../ordinal/basics';
import { grouped } from '../../ordinal/wording';
import type { Change } from './changes';
import type { CsvTable } from './label-table';
import { itemsOf } from './labels';
import { pathsOf } from './paths';
import type { Contents, Item, ProjectComparison } from './records';

export function addComparisons({ project }: Contents, added: readonly ProjectComparison[]): Change {
  const known = project.comparisons;
  if (known.length + added.length > LIMITS.comparisons) {
    const [count, limit] = [known.length + added.length, LIMITS.comparisons].map(grouped);
    throw new RungError('limit', `That makes ${count} comparisons, and the limit is ${limit} a project.`);
  }
  return { project: { comparisons: known.concat(added) } };
}

/** Those of two of these pictures. */
export function comparisonsAmong(
  comparisons: readonly ProjectComparison[],
  items: readonly Item[],
): ProjectComparison[] {
  const ids = new Set(items.map(({ id }) => id));
  return comparisons.filter(({ left, right }) => ids.has(left) && ids.has(right));
}

/** `rows` numbers the pictures, by their ids. */
export function outcomesOf(
  comparisons: readonly ProjectComparison[],
  rows: ReadonlyMap<number, number>,
): RowComparison[] {
  return comparisons.flatMap(({ left, right, higher }) => {
    const [one, other] = (higher === 'right' ? [right, left] : [left, right]).map((id) => rows.get(id));
    return one === undefined || other === undefined ? [] : { higher: one, lower: other, tie: !higher };
  });
}

/** What arrives beyond the known ones, so that a table that comes again doubles nothing, and repeats within it count. */
export function newComparisons(
  known: readonly ProjectComparison[],
  arriving: readonly ProjectComparison[],
): ProjectComparison[] {
  const keyOf = ({ left, right, higher, rater }: ProjectComparison): string => [left, right, higher, rater].join();
  const counts = new Map<string, number>();
  const count = (key: string, by: number): number => counts.set(key, (counts.get(key) ?? 0) + by).get(key) ?? 0;
  for (const comparison of known) count(keyOf(comparison), 1);
  return arriving.filter((comparison) => count(keyOf(comparison), -1) < 0);
}

export function comparisonTable(contents: Contents): CsvTable {
  const items = itemsOf(contents);
  const paths = new Map(pathsOf(items).map((path, i) => [items[i].id, path]));
  const rows = comparisonsAmong(contents.project.comparisons, items).map((comparison) => {
    const { left, right, higher, rater } = comparison;
    return [paths.get(left), paths.get(right), higher && paths.get(comparison[higher]), rater];
  });
  return { header: ['left', 'right', 'higher', 'rater'], rows };
}
