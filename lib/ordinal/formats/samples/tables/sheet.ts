import type { TableReading } from '../types';

/** One way to see a file as rows of cells. Row n of the file is `rows[n − 1]`, empty rows included. */
export interface Sheet extends Pick<TableReading, 'format' | 'encoding' | 'separator' | 'sheet' | 'sheets'> {
  rows: string[][];
  /** Set where the format itself says which row has the headings. */
  headerRow?: number;
  /** Other encodings that the bytes could be in. */
  otherEncodings?: string[];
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
