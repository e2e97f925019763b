/** Where a table's file column, its headings and its rows are. */
import { refuse } from '../../math/errors';
import { commonest, distinct, tiedForBest } from '../../math/lists';
import { range } from '../../math/numbers';
import { parseNumber } from '../../scale/numbers';
import { quote, some, tidy } from '../../text/typed';
import { PICTURE_ENDING } from '../paths/path';
import type { Column, TableSettings } from '../types';
import { labelMerit, namesBookkeeping, namesFiles } from './headings';
import { MOST_COLUMNS, type Row, type Sheet } from './sheet';

/** The pictures that a cell could mean. */
export type Lookup = (cell: string) => number[] | undefined;

export interface Layout {
  headerRow: number;
  /** Empty where a column has none. */
  headings: string[];
  rows: Row[];
  fileColumn: number;
  /** Columns that name the pictures just as well, but in another order. */
  rivals: number[];
  /** The rows from which the other columns' uses are guessed. */
  sample: string[][];
}

/** How many rows are sampled to guess a column's use, and how many of those are the table's first rows. */
const SAMPLE = 400;
const FIRST = 50;
const MOST_TOTALS = 3;

export function filled(cells: readonly string[]): number {
  return cells.filter(Boolean).length;
}

/** The same array where nothing changes, which spares a large table a copy. */
function trimmed(cells: string[]): string[] {
  const isTrim = cells.length <= MOST_COLUMNS && cells.every((cell) => cell === cell.trim());
  return isTrim ? cells : cells.slice(0, MOST_COLUMNS).map((cell) => cell.trim());
}

function sampleOf<T>(rows: readonly T[]): T[] {
  const step = Math.ceil(rows.length / SAMPLE);
  return rows.filter((_, i) => i < FIRST || i % step === 0);
}

export function columnAt(column: Column, headings: readonly string[], file: string): number {
  const key = (text: string): string => tidy(text).toLowerCase();
  const index = typeof column === 'number' ? column : headings.findIndex((heading) => key(heading) === key(column));
  if (Number.isInteger(index) && index >= 0 && index < headings.length) return index;
  const known = filled(headings) > 0 ? `Its columns are ${some(headings, 12)}` : `It has ${headings.length}, from 0`;
  refuse(`${file} has no column ${quote(String(column))}. ${known}.`);
}

/** How well each column names pictures. Counting distinct ones keeps labels 1 to 5 from passing for `1.jpg` to `5.jpg`. */
export function fileMerits(rows: readonly (readonly string[])[], lookup: Lookup): number[] {
  const sample = sampleOf(rows).filter((cells) => cells.length > 1);
  const width = sample.reduce((most, cells) => Math.max(most, Math.min(cells.length, MOST_COLUMNS)), 0);
  return Array.from({ length: width }, (_, column) =>
    distinct(sample.map((cells) => cells[column]?.trim() ?? '')).reduce(
      (merit, cell) => merit + (lookup(cell) ? 4 : 0) + (PICTURE_ENDING.test(cell) ? 1 : 0),
      0,
    ),
  );
}

function findHeader(rows: readonly Row[], column: number, lookup: Lookup): Row | undefined {
  const isFile = (cell: string = ''): boolean => PICTURE_ENDING.test(cell) || lookup(cell) !== undefined;
  const first = rows.findIndex(({ cells }) => cells.length > 1 && isFile(cells[column]));
  if (first < 0) return rows.find(({ cells }) => filled(cells) > 1);
  // pandas heads unnamed columns 0, 1, …, which could pass for a row about `0.jpg`.
  const counting = rows[0].cells.length > 1 && rows[0].cells.every((cell, i) => cell === String(i));
  if (counting && PICTURE_ENDING.test(rows[1]?.cells[column] ?? '')) return rows[0];
  const shape = (cell: string = ''): string => cell.replace(/\d+/g, '0').replace(/\p{L}+/gu, 'a');
  const below = rows.slice(first, first + FIRST).map(({ cells }) => cells);
  const isData = ({ cells }: Row): boolean =>
    (/\d/.test(cells[column] ?? '') && below.some((other) => shape(other[column]) === shape(cells[column]))) ||
    cells.some((cell, i) => i !== column && cell !== '' && below.some((other) => other[i] === cell)) ||
    cells.filter((cell, i) => cell && i !== column).every((cell) => parseNumber(cell) !== undefined);
  const above = rows.slice(0, first).filter(({ cells }) => filled(cells) > 1 || (cells.length > 1 && !cells[0]));
  const known = ({ cells }: Row): number => filled(cells.filter((cell) => namesFiles(cell) || labelMerit(cell) > 1));
  const candidates = above.filter((row) => known(row) > 0 || !isData(row));
  return tiedForBest(candidates, known).at(-1);
}

export function findLayout(sheet: Sheet, lookup: Lookup, settings: TableSettings, file: string): Layout | undefined {
  const all = sheet.rows
    .map((cells, i) => ({ number: i + 1, cells: trimmed(cells) }))
    .filter(({ cells }) => cells.some(Boolean));
  const merits = fileMerits(
    all.map(({ cells }) => cells),
    lookup,
  );
  const top = Math.max(0, ...merits);
  if (top === 0 && settings.fileColumn === undefined) return undefined;

  const given = settings.headerRow ?? sheet.headerRow;
  const likeliest = typeof settings.fileColumn === 'number' ? settings.fileColumn : merits.indexOf(top);
  const header = given === undefined ? findHeader(all, likeliest, lookup) : all.find(({ number }) => number === given);
  const repeatsHeader = ({ cells }: Row): boolean =>
    cells.every((cell, i) => tidy(cell) === tidy(header?.cells[i] ?? ''));
  const rows = all.filter((row) => row.number > (header?.number ?? 0) && !repeatsHeader(row));
  const width = commonest(rows.filter(({ cells }) => cells.length > 1).map(({ cells }) => cells.length)) ?? 0;
  let headings = header?.cells.map(tidy) ?? new Array<string>(width).fill('');
  // R writes no heading over its row names.
  if (headings.length === width - 1 && likeliest > 0 && namesFiles(headings[likeliest - 1]))
    headings = ['', ...headings];

  const layoutWith = (fileColumn: number, rivals: number[]): Layout => {
    const named = sampleOf(rows).flatMap(({ cells }) => (cells[fileColumn] ? [cells] : []));
    // The rows below the last picture may hold totals.
    const last = named.map((cells) => lookup(cells[fileColumn]) !== undefined).lastIndexOf(true);
    const sample = last >= Math.max(1, named.length - 1 - MOST_TOTALS) ? named.slice(0, last + 1) : named;
    return { headerRow: header?.number ?? 0, headings, rows, fileColumn, rivals, sample };
  };
  if (settings.fileColumn !== undefined) return layoutWith(columnAt(settings.fileColumn, headings, file), []);
  const near = merits.flatMap((merit, column) => (merit >= 0.7 * top ? [column] : []));
  const standing = (column: number): number => {
    const heading = headings[column] ?? '';
    if (sampleOf(rows).some(({ cells }) => PICTURE_ENDING.test(cells[column] ?? '')))
      return namesFiles(heading) ? 4 : 3;
    if (namesFiles(heading)) return namesBookkeeping(heading) && !/\w\W*id/i.test(heading) ? 1 : 2;
    return heading === '' || namesBookkeeping(heading) || labelMerit(heading) > 0 ? -1 : 0;
  };
  const [fileColumn, ...others] = tiedForBest(near, standing).sort((a, b) => merits[b] - merits[a]);
  const differs = (column: number): boolean =>
    sampleOf(rows).some(({ cells }) => {
      const own = lookup(cells[fileColumn] ?? '');
      const other = lookup(cells[column] ?? '');
      return own && other && !own.some((picture) => other.includes(picture));
    });
  return layoutWith(fileColumn, others.filter(differs));
}

const JOINERS = ['', '_', '-', ' ', '.', '/'];
/** The first columns and rows, among which a pair is looked for. */
const TRIAL = { columns: 8, rows: 30 };

/** Adds a column of names that two others make, as an id and a side make `7001L.png`, if most rows then find a picture. */
export function withJoinedNames(sheet: Sheet, lookup: Lookup): Sheet | undefined {
  const trial = sheet.rows.filter((cells) => cells.length > 2).slice(0, TRIAL.rows);
  const columns = range(Math.min(TRIAL.columns, trial.at(-1)?.length ?? 0));
  const joins = columns.flatMap((first) =>
    columns
      .filter((second) => second !== first)
      .flatMap((second) =>
        JOINERS.map((joiner) => (cells: readonly string[]): string => {
          const parts = [cells[first]?.trim(), cells[second]?.trim()];
          return parts.every(Boolean) ? parts.join(joiner) : '';
        }),
      ),
  );
  const found = (join: (typeof joins)[number]): number =>
    new Set(trial.map(join).filter((name) => lookup(name)?.length === 1)).size;
  const [join] = tiedForBest(joins, found);
  if (!join || found(join) <= trial.length / 2) return undefined;
  return { ...sheet, rows: sheet.rows.map((cells) => (cells.length > 2 ? [...cells, join(cells)] : cells)) };
}
