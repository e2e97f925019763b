import { RungError } from '../../math/errors';
import type { ParsedTable } from '../types';

/** One way to see a file as rows of cells. Row n of the file is `rows[n − 1]`, empty rows included. */
export interface Sheet extends Pick<ParsedTable, 'format' | 'encoding' | 'separator' | 'sheet' | 'sheets'> {
  rows: string[][];
  /** Set where the format itself says which row has the headings. */
  headerRow?: number;
  encodingIsGuess?: boolean;
  /** What is wrong with the file, beyond single rows. */
  faults: string[];
}

export interface Row {
  /** From 1, as a spreadsheet shows it. */
  number: number;
  cells: string[];
}

/** Wider tables are cut here, so that a hostile one cannot ask for rows × columns of work. */
export const MOST_COLUMNS = 1000;
const MOST_CELLS = 20_000_000;
/** A row takes as much memory as this many cells, however few it has. */
const ROW_COST = 10;

/** A table within the limit of bytes can still hold enough empty rows or cells to fill the memory. */
export function checkExtent(rows: number, cells: number, file: string): void {
  if (Math.max(cells, ROW_COST * rows) <= MOST_CELLS) return;
  const limit = `${(MOST_CELLS / ROW_COST).toLocaleString('en')} rows and ${MOST_CELLS.toLocaleString('en')} cells`;
  throw new RungError(
    'limit',
    `${file} is past the limit of ${limit}. Delete the rows and columns that are not needed.`,
  );
}
