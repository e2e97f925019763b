/** One label table, to ratings of pictures. */
import type { Problem, Sample } from '../../math/types';
import { fileNameOf, PICTURE_ENDING, splitNamed, withoutEnding, type Location } from '../paths/path';
import { quote, tidy } from '../text';
import type { Question, ParsedTable, TableSettings } from '../types';
import { findColumns } from './columns';
import { encodingQuestions } from './encoding';
import { filled, findLayout, type Lookup } from './layout';
import { openSheets } from './open-sheets';
import type { Match, PictureIndex } from './picture-index';
import { tableQuestions } from './questions';

/** What one row says. */
export interface Entry {
  table: string;
  row: number;
  reference: string;
  match?: Match;
  /** An empty cell is one empty label. A table without a column of labels gives none. */
  labels: string[];
  subject?: string;
  split?: Sample['split'];
}

export interface Table {
  /** Left out if no column names the pictures. */
  parsed?: ParsedTable;
  entries: Entry[];
  problems: Problem[];
  questions: Question[];
}

const PREVIEW_ROWS = 8;

export async function readTable(
  table: Location & { blob: Blob },
  index: PictureIndex,
  settings: TableSettings,
): Promise<Table> {
  const file = table.path;
  const lookup: Lookup = (cell) => index.find(cell, table)?.pictures;
  const [sheet, ...otherSheets] = await openSheets(table.blob, file, lookup, settings);
  const askEncoding = (cells: () => string[]): Question[] =>
    sheet?.encoding && sheet.encodingIsGuess ? encodingQuestions(file, sheet.encoding, cells()) : [];
  const layout = sheet && findLayout(sheet, lookup, settings, file);
  if (!layout) {
    const cause = 'has no column that names the pictures, with a column of labels beside it';
    const problems = [{ file, message: `${file} is not a picture, and ${cause}. It was left out.` }];
    return { entries: [], problems, questions: askEncoding(() => sheet.rows.flat()) };
  }
  const { headings, fileColumn, headerRow } = layout;
  const columns = findColumns(layout, settings, file);
  const { labelColumns, subjectColumn, splitColumn } = columns;
  const problems = sheet.faults.map((fault) => ({ file, message: `${file} ${fault}` }));
  const tableName = withoutEnding(fileNameOf(file));
  const tableHints = [tableName, ...tableName.split(/[ _-]/)];

  const entries = layout.rows.flatMap(({ number, cells }): Entry[] => {
    const row = sheet.format === 'json' && sheet.headerRow ? number - 1 : number;
    const cell = (column?: number): string => (column === undefined ? '' : (cells[column] ?? ''));
    const reference = cell(fileColumn);
    const hints = [...cells.filter((_, i) => i !== fileColumn && i < 20), ...tableHints].filter(Boolean);
    const match = index.find(reference, table, hints);
    const isRemark = !match && (cells[0].startsWith('#') || (filled(cells) < 2 && !PICTURE_ENDING.test(reference)));
    if (isRemark && !labelColumns.some((column) => column > 0 && cell(column) && !cells[0])) return [];
    if (filled(cells.slice(headings.length)) > 0) {
      const cause = `has more cells than the table has columns (${quote(cells.join(sheet.separator ?? ', '))})`;
      problems.push({
        file,
        message: `Row ${row} of ${file} ${cause}. Put quotes around a cell that holds the separator.`,
      });
      return [];
    }
    const labels = columns.oneHot
      ? labelColumns.filter((column) => Number(cell(column)) === 1).map((column) => headings[column])
      : labelColumns.map(cell).filter(Boolean);
    if (labels.length === 0 && labelColumns.length > 0) labels.push('');
    const split = splitNamed(cell(splitColumn));
    if (!split && cell(splitColumn)) {
      const message = `Row ${row} of ${file} has the split ${quote(cell(splitColumn))}. Write train, val or test.`;
      problems.push({ file, message });
    }
    return [{ table: file, row, reference, match, labels, subject: tidy(cell(subjectColumn)) || undefined, split }];
  });

  const { format, encoding, separator, sheets } = sheet;
  const parsed: ParsedTable = {
    ...{ file, format, encoding, separator, sheet: sheet.sheet, sheets, headerRow },
    columns: headings.map((heading, column) => heading || `Column ${column + 1}`),
    ...{ fileColumn, labelColumns, subjectColumn, splitColumn },
    preview: layout.rows.slice(0, PREVIEW_ROWS).map(({ cells }) => headings.map((_, column) => cells[column] ?? '')),
    rows: entries.length,
    matched: entries.filter(({ match }) => match?.pictures.length === 1).length,
  };
  const alternatives = {
    sheets: otherSheets.flatMap((other) => other.sheet ?? []),
    fileColumns: layout.rivals,
    labelColumns: columns.rivals,
  };
  // A file name that found its picture was read right.
  const unconfirmed = (): string[] =>
    entries.flatMap(({ labels, subject = '', match, reference }) => [...labels, subject, match ? '' : reference]);
  return {
    parsed,
    entries,
    problems,
    questions: [...askEncoding(unconfirmed), ...tableQuestions(parsed, alternatives)],
  };
}
