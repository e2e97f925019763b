/** Labels from all the tables. */
import { RungError } from '../math/errors';
import type { Problem } from '../math/types';
import type { Listing } from './listing';
import { distinct } from './lists';
import { fileNameOf, splitNamed, withoutEnding } from './paths/path';
import { teachableClass } from './paths/path-labels';
import type { Rated } from './ratings';
import { matchRows } from './tables/match-rows';
import { PictureIndex } from './tables/picture-index';
import { readTable, type Table } from './tables/read-table';
import type { Question, ReadSettings, ParsedTable, TableSettings } from './types';

export interface TableLabels {
  rated: Rated[];
  tables: ParsedTable[];
  problems: Problem[];
  questions: Question[];
}

function settingsOf(file: string, { subject, table, tables }: ReadSettings): TableSettings {
  const subjectColumn = subject && (subject.from === 'column' ? subject.column : null);
  return { subjectColumn, ...table, ...tables?.[file] };
}

export async function labelsFromTables(listing: Listing, settings: ReadSettings): Promise<TableLabels> {
  const index = new PictureIndex(listing.pictures);
  const projects = new Set(listing.pictures.filter(({ path }) => teachableClass(path)).map(({ zip }) => zip));
  const read: Table[] = [];
  const failures: Problem[] = [];
  for (const table of listing.tables) {
    const own = settingsOf(table.path, settings);
    if (own.skip || (projects.has(table.zip) && fileNameOf(table.path) === 'manifest.json')) continue;
    try {
      read.push(await readTable(table, index, own));
    } catch (error) {
      if (!(error instanceof RungError)) throw error;
      failures.push({ file: table.path, message: error.message });
    }
  }

  const tables = read.flatMap(({ parsed }) => parsed ?? []);
  const refused = listing.refused.map((path) => fileNameOf(path).toLowerCase());
  const entries = read.flatMap((table) => table.entries);
  const { rows, problems } = matchRows(entries, listing.pictures, new Set([...refused, ...refused.map(withoutEnding)]));
  // `train.csv` beside `val.csv` is a split. Alone, it is just the table's name.
  const named = new Map(tables.map(({ file }) => [file, splitNamed(withoutEnding(fileNameOf(file)))]));
  if (distinct([...named.values()].filter(Boolean)).length < 2) named.clear();
  const rated = [...rows].map(([picture, list]): Rated => ({
    picture,
    ratings: list.flatMap(({ labels, row, table }) =>
      labels.map((label) => ({ label, where: `Row ${row} of ${table}` })),
    ),
    subject: list.find(({ subject }) => subject)?.subject,
    split: list.find(({ split }) => split)?.split ?? named.get(list[0].table),
  }));
  return {
    rated,
    tables,
    problems: [...failures, ...read.flatMap((table) => table.problems), ...problems],
    questions: read.flatMap(({ questions }) => questions),
  };
}
