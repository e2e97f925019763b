/** Tables that come with pictures to grade: every column is kept as it is, and none needs to be a label. */
import { refuse } from '../../math/errors';
import { distinct } from '../../math/lists';
import type { Problem } from '../../math/types';
import { quote } from '../../text/typed';
import type { TableSettings } from '../types';
import { encodingQuestions } from './encoding';
import { findLayout, withJoinedNames, type Lookup } from './layout';
import { matchRows } from './match-rows';
import { meritOf, openSheets } from './open-sheets';
import { PictureIndex } from './picture-index';
import type { Entry } from './read-table';

export interface PictureColumns {
  /** The headings of all but the column that names the pictures. */
  columns: string[];
  /** A picture's cells by heading, if it has a row. Where its rows differ, a cell holds all that they say. */
  columnsOf(name: string): Record<string, string> | undefined;
  /** How many of the pictures have a row. */
  matched: number;
  problems: Problem[];
}

interface Table {
  path: string;
  blob: Blob;
}

type Row = Entry & Record<'headings' | 'cells', string[]>;

async function rowsOf(
  { path, blob }: Table,
  index: PictureIndex,
  settings: TableSettings,
): Promise<{ columns: string[]; rows: Row[]; problems: Problem[] } | undefined> {
  const table = { path, zip: '' };
  const lookup: Lookup = (cell) => index.find(cell, table)?.pictures;
  const sheet = (await openSheets(blob, path, lookup, settings)).at(0);
  const joined = sheet && meritOf(sheet, lookup) === 0 && withJoinedNames(sheet, lookup);
  const layout = sheet && findLayout(joined || sheet, lookup, settings, path);
  if (!layout?.rows.some(({ cells }) => lookup(cells[layout.fileColumn] ?? ''))) return undefined;
  const { headings, fileColumn } = layout;
  const isUsed = (i: number): boolean => headings[i] !== '' || layout.rows.some(({ cells }) => cells[i]);
  const others = [...headings.keys()].filter((i) => i !== fileColumn && isUsed(i));
  const columns = others.map(
    (i) => (headings.indexOf(headings[i]) === i && headings[i]) || `${headings[i] || 'Column'} ${i + 1}`,
  );
  const rows = layout.rows.map(({ number: row, cells }): Row => {
    const reference = cells[fileColumn] ?? '';
    const own = others.map((i) => cells[i] ?? '');
    const match = index.find(reference, table, { texts: () => own.filter(Boolean) });
    return { table: path, row, reference, match, ratings: [], headings: columns, cells: own };
  });
  const { faults = [], encoding, encodingIsGuess } = sheet ?? {};
  const doubts =
    encoding && encodingIsGuess
      ? encodingQuestions(
          path,
          encoding,
          rows.flatMap(({ cells }) => cells),
        )
      : [];
  const messages = [
    ...faults.map((fault) => `${path} ${fault}`),
    ...doubts.map(({ message }) => `${message} If that is wrong, save it as UTF-8.`),
  ];
  return { columns, rows, problems: messages.map((message) => ({ file: path, message })) };
}

/** A table that names no picture is refused, unless there is a `passOver` to tell. */
export async function readPictureColumns(
  tables: readonly Table[],
  names: readonly string[],
  { passOver, ...settings }: TableSettings & { passOver?: (problem: Problem) => void } = {},
): Promise<PictureColumns> {
  const pictures = names.map((path) => ({ path, zip: '' }));
  const index = new PictureIndex(pictures);
  const read = [];
  for (const table of tables) {
    const reading = rowsOf(table, index, settings);
    const found = await (passOver ? reading.catch(() => undefined) : reading);
    if (found) read.push(found);
    else {
      const message = `${table.path} names none of the pictures. It needs a column with their names, such as ${quote(names[0])}.`;
      if (!passOver) refuse(message);
      passOver({ file: table.path, message });
    }
  }
  const columns = distinct(read.flatMap((table) => table.columns));
  const { rows, problems, questions } = matchRows(
    read.flatMap((table) => table.rows),
    pictures,
    new Set(),
  );
  const cellsOf = (own: readonly Row[]): string[] =>
    columns.map((heading) =>
      distinct(own.flatMap(({ headings, cells }) => cells[headings.indexOf(heading)] || [])).join('; '),
    );
  return {
    columns,
    columnsOf: lookUp(columns, new Map(Array.from(rows, ([picture, own]) => [names[picture], cellsOf(own)]))),
    matched: rows.size,
    problems: [
      ...read.flatMap((table) => table.problems),
      ...problems,
      ...questions.map(({ file, message }) => ({ file, message: `${message} Write its folder in the table.` })),
    ],
  };
}

/** It stands apart so that it holds on to nothing else of the reading. */
function lookUp(columns: readonly string[], cells: ReadonlyMap<string, string[]>): PictureColumns['columnsOf'] {
  return (name) =>
    cells.has(name)
      ? Object.fromEntries(columns.map((heading, i) => [heading, cells.get(name)?.[i] ?? '']))
      : undefined;
}
