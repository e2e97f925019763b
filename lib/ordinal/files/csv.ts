/** Tables for spreadsheets. */
import Papa from 'papaparse';
import type { Prediction, Problem, Scale } from '../math/types';
import { endLabels } from '../math/units';
import { defuse } from './formulas';

type Cell = string | number | undefined;

/** A plain number is no formula, except at the start of a row, where another separator joins the rest to it. */
function safe(cell: Cell, column: number): Cell {
  return cell === undefined || (column > 0 && /^[+-]?\d+(\.\d+)?$/.test(String(cell))) ? cell : defuse(String(cell));
}

/** The byte order mark tells Excel that the text is UTF-8. */
export function toCsv(header: readonly string[], rows: readonly (readonly Cell[])[]): Blob {
  const text = Papa.unparse([header, ...rows].map((row) => row.map(safe)));
  return new Blob(['\uFEFF', text, '\r\n'], { type: 'text/csv' });
}

function round(value: number | undefined): number | undefined {
  return value === undefined ? undefined : Number(value.toFixed(4));
}

/** A row for each graded file, then one for each file that could not be graded, with the cause. */
export function gradesCsv(
  scale: Scale,
  grades: readonly { name: string; prediction: Prediction }[],
  problems: readonly Problem[],
): Blob {
  const numeric = grades.some(({ prediction }) => prediction.estimate);
  const header = [
    ...['file', 'label', 'score', 'interval_low', 'interval_high'],
    ...(numeric ? ['estimate', 'estimate_low', 'estimate_high'] : []),
    ...scale.levels.map(({ label }) => `p(${label})`),
    ...['unfamiliar', 'problem'],
  ];
  const rows = grades.map(({ name, prediction: { label, score, interval, estimate, probabilities, novelty } }) => [
    ...[name, label, round(score), ...endLabels(scale, interval)],
    ...(numeric ? [estimate?.value, estimate?.low, estimate?.high].map(round) : []),
    ...probabilities.map(round),
    ...[novelty > 1 ? 'yes' : 'no', ''],
  ]);
  const blanks = new Array<Cell>(header.length - 2).fill('');
  return toCsv(header, [...rows, ...problems.map(({ file, message }) => [file, ...blanks, message])]);
}
