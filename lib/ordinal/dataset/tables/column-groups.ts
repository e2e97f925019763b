/** Several columns that make one label: raters, one-hot columns, or counts of votes. */
import { deviation, mean } from '../../math/numbers';
import { groupBy } from '../../math/lists';
import type { Rating } from '../row-ratings';
import { parseNumber } from '../../scale/numbers';
import { isMissing } from '../../scale/from-labels';
import { labelMerit, markOf, raterGroup } from './headings';

/** `raters` also stands for a single column. `tags` are like raters, but a picture may have only one. */
export type GroupKind = 'raters' | 'tags' | 'one-hot' | 'votes';

export interface Group {
  readonly kind: GroupKind;
  readonly columns: number[];
  /** The columns could be raters as well as counts of votes. */
  readonly unsure?: boolean;
}

type Cells = readonly string[];

/** The share of the rows that must have a single 1, or only counts. The others are slips. */
const FITTING_SHARE = 0.6;
/** No rater gives a mark above this. */
const HIGHEST_MARK = 100;

/** A blank is no vote, but a spreadsheet's error hides a count. */
function countIn(cell: string = ''): number {
  return isMissing(cell) && !cell.startsWith('#') ? 0 : (parseNumber(cell) ?? NaN);
}

function isBinary(column: number, rows: readonly Cells[]): boolean {
  return rows.every((cells) => [0, 1].includes(countIn(cells[column])));
}

function isOneHot(columns: readonly number[], rows: readonly Cells[]): boolean {
  const single = rows.filter((cells) => columns.filter((column) => countIn(cells[column]) === 1).length === 1);
  return columns.every((column) => isBinary(column, rows)) && single.length >= FITTING_SHARE * rows.length;
}

/** Raters agree, so their cells differ more between rows than within one. Counts peak at one mark, in every row. */
function numberedGroup(columns: number[], rows: readonly Cells[]): Group {
  const counts = rows
    .map((cells) => columns.map((column) => countIn(cells[column])))
    .filter((row) => row.every((count) => count >= 0));
  if (counts.length < FITTING_SHARE * rows.length) return { kind: 'raters', columns };
  const all = counts.flat();
  const means = counts.map(mean);
  if (all.some((count) => count > HIGHEST_MARK) || means.every((each) => Math.abs(each - means[0]) <= 0.02 * each))
    return { kind: 'votes', columns };
  const peaked = mean(counts.map(deviation)) > deviation(means) && all.includes(0);
  return { kind: peaked ? 'votes' : 'raters', columns, unsure: true };
}

/** What the columns are, if they belong together. */
export function groupOf(columns: number[], headings: Cells, rows: readonly Cells[]): Group | undefined {
  if (columns.length < 2) return undefined;
  const names = columns.map((column) => headings[column]);
  if (names.every((name) => raterGroup(name) === 'tag')) return { kind: 'tags', columns };
  const marked = names.every((name) => markOf(name));
  if (!marked && names.every(raterGroup)) return { kind: 'raters', columns };
  if (names.every(Boolean) && isOneHot(columns, rows)) return { kind: 'one-hot', columns };
  return marked ? numberedGroup(columns, rows) : undefined;
}

export function findGroups(columns: readonly number[], headings: Cells, rows: readonly Cells[]): Group[] {
  const familyOf = (column: number): string | undefined => {
    const heading = headings[column];
    const isFlag = heading && labelMerit(heading) < 2 && isBinary(column, rows);
    return raterGroup(heading) ?? markOf(heading)?.word ?? (isFlag ? 'zeros and ones' : undefined);
  };
  return [...groupBy(columns, familyOf)].flatMap(
    ([family, members]) => (family !== undefined && groupOf(members, headings, rows)) || [],
  );
}

/** What one row says. It is nothing for a row with no label. */
export function ratingsIn({ kind, columns }: Group, headings: Cells, cells: Cells): Omit<Rating, 'where'>[] {
  if (kind === 'one-hot') {
    const hot = columns.filter((column) => countIn(cells[column]) === 1).map((column) => headings[column]);
    // Roboflow has a column for the pictures with no label.
    return hot.filter((label) => !/^unlabell?ed$/i.test(label)).map((label) => ({ label }));
  }
  if (kind !== 'votes') {
    const raterOf = (column: number): string | undefined =>
      kind === 'raters' && columns.length > 1 ? headings[column] || `Column ${column + 1}` : undefined;
    return columns.flatMap((column) => (cells[column] ? [{ label: cells[column], rater: raterOf(column) }] : []));
  }
  const counts = columns.map((column) => countIn(cells[column]));
  if (!counts.every((count) => count >= 0) || !counts.some(Boolean)) return [];
  return columns.map((column, i) => ({ label: markOf(headings[column])?.mark ?? String(i + 1), votes: counts[i] }));
}
