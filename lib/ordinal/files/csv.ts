/** Tables for spreadsheets. */
import Papa from 'papaparse';
import { defuse } from './formulas';

export type Cell = string | number | undefined;

/** A plain number is no formula, except at the start of a row, where another separator joins the rest to it. */
function safe(cell: Cell, column: number): Cell {
  return cell === undefined || (column > 0 && /^[+-]?\d+(\.\d+)?$/.test(String(cell))) ? cell : defuse(String(cell));
}

/** It tells Excel that the text is UTF-8. */
export const BYTE_ORDER_MARK = '\uFEFF';

export function csvLine(cells: readonly Cell[]): string {
  return `${Papa.unparse([cells.map(safe)])}\r\n`;
}

export function toCsv(header: readonly string[], rows: readonly (readonly Cell[])[]): Blob {
  return new Blob([BYTE_ORDER_MARK, [header, ...rows].map(csvLine).join('')], { type: 'text/csv' });
}
