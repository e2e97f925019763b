/** Which columns hold the label, the subject and the split. */
import { RungError } from '../../math/errors';
import { tiedForBest, distinct, groupBy } from '../lists';
import { PICTURE_ENDING, splitNamed } from '../paths/path';
import { hasOrder } from '../scale/has-order';
import type { Column, TableSettings } from '../types';
import { labelMerit, namesBookkeeping, namesSplits, namesSubjects, raterGroup } from './headings';
import { columnAt, sampleOf, type Layout } from './layout';

export interface Columns {
  labelColumns: number[];
  /** The label is the heading of the column that holds a 1. */
  oneHot: boolean;
  /** Columns that could be the label just as well. */
  rivals: number[];
  subjectColumn?: number;
  splitColumn?: number;
}

/** Counts up by one, with no repeats: the row numbers that pandas and spreadsheets add. */
function countsRows(cells: readonly string[]): boolean {
  return cells.length > 1 && cells.every((cell, i) => /^\d+$/.test(cell) && Number(cell) === Number(cells[0]) + i);
}

export function findColumns(layout: Layout, settings: TableSettings, file: string): Columns {
  const { headings, fileColumn } = layout;
  const sample = sampleOf(layout.rows).filter(({ cells }) => cells[fileColumn]);
  const valuesOf = (column: number): string[] => sample.map(({ cells }) => cells[column] ?? '').filter(Boolean);
  const others = [...headings.keys()].filter((column) => column !== fileColumn);
  const named = settings.labelColumn === undefined ? [] : [settings.labelColumn].flat();
  const chosen = named.map((column) => columnAt(column, headings, file));
  const role = (given: Column | null | undefined, fits: (column: number) => boolean): number | undefined => {
    if (given === undefined) return others.find((column) => !chosen.includes(column) && fits(column));
    return given === null ? undefined : columnAt(given, headings, file);
  };
  const subjectColumn = role(settings.subjectColumn, (column) => namesSubjects(headings[column]));
  const splitColumn = role(settings.splitColumn, (column) => {
    const splits = valuesOf(column).map(splitNamed);
    return splits.some(Boolean) && (namesSplits(headings[column]) || splits.every(Boolean));
  });
  const found = { subjectColumn, splitColumn, oneHot: false, rivals: [] };
  if (chosen.length > 0) return { ...found, labelColumns: chosen };

  const free = others.filter((column) => column !== subjectColumn && column !== splitColumn);
  const used = free.filter((column) => labelMerit(headings[column]) === 3 || valuesOf(column).length > 0);
  const isBookkeeping = (column: number): boolean =>
    labelMerit(headings[column]) === 0 &&
    (namesBookkeeping(headings[column]) ||
      (column === 0 && (headings.some(Boolean) ? !headings[0] : countsRows(valuesOf(0).slice(0, 50)))) ||
      valuesOf(column).every((cell) => PICTURE_ENDING.test(cell)));
  const likely = used.filter((column) => !isBookkeeping(column));
  const candidates = likely.length > 0 ? likely : used;
  // Such a table gives subjects or splits to pictures whose labels are in their paths.
  if (likely.length === 0 && (subjectColumn ?? splitColumn) !== undefined) return { ...found, labelColumns: [] };
  if (candidates.length === 0) throw new RungError('bad-input', `${file} lists pictures, but has no column of labels.`);

  const merits = new Map(candidates.map((column) => [column, labelMerit(headings[column])]));
  const raters = [...groupBy(candidates, (column) => raterGroup(headings[column]))].find(
    ([group, columns]) => group !== undefined && columns.length > 1,
  )?.[1];
  if (raters && candidates.every((column) => raters.includes(column) || (merits.get(column) ?? 0) < 2)) {
    // `label` beside `label 2` may be the agreed one.
    return { ...found, labelColumns: raters, rivals: raters.some((column) => merits.get(column) === 3) ? raters : [] };
  }
  const hasSingleOne = (cells: string[]): boolean =>
    /^0*10*$/.test(candidates.map((column) => Number(cells[column] || NaN)).join(''));
  const binary = candidates.every(
    (column) => headings[column] && valuesOf(column).every((cell) => /^[01](\.0)?$/.test(cell)),
  );
  if (candidates.length > 1 && binary && !candidates.some((column) => (merits.get(column) ?? 0) > 1)) {
    if (sample.every(({ cells }) => hasSingleOne(cells))) return { ...found, labelColumns: candidates, oneHot: true };
  }

  const ordered = candidates.filter((column) => hasOrder(valuesOf(column)));
  const byName = tiedForBest(candidates, (column) => merits.get(column) ?? 0).filter(
    (column) => (merits.get(column) ?? 0) > 1,
  );
  const contenders = [byName, ordered, candidates].find((columns) => columns.length > 0) ?? candidates;
  const standing = (column: number): number =>
    (ordered.includes(column) ? 2 : 0) +
    (merits.get(column) ?? 0) +
    1 / (1 + Math.max(2, distinct(valuesOf(column)).length));
  const [label] = tiedForBest(contenders, standing);
  const agrees = (column: number): boolean => sample.every(({ cells }) => cells[column] === cells[label]);
  // The one column with an order is no sure thing beside one whose heading promises more.
  const promising = candidates.filter((column) => (merits.get(column) ?? 0) > (merits.get(label) ?? 0));
  const doubtful = likely.length === 0 && headings[label] !== '' ? [label] : [];
  const rivals = distinct([...contenders, ...promising]).filter((column) => !agrees(column));
  return { ...found, labelColumns: [label], rivals: [...rivals, ...doubtful] };
}
