/** Labels from all the tables. */
import { RungError } from '../math/errors';
import type { Problem } from '../math/types';
import type { Listing } from './listing';
import { fileNameOf, withoutEnding } from './paths/path';
import { teachableClass } from './paths/path-labels';
import { splitsOfFiles } from './paths/splits';
import type { Rated } from './row-ratings';
import { matchRows } from './tables/match-rows';
import { PictureIndex } from './tables/picture-index';
import { readTable, type Entry, type Table } from './tables/read-table';
import { quote } from '../text/typed';
import type { Question, ReadSettings, ParsedTable, TableSettings } from './types';

export interface TableLabels {
  rated: Rated[];
  /** By picture. */
  rows: Map<number, Entry[]>;
  tables: ParsedTable[];
  problems: Problem[];
  questions: Question[];
  notes: string[];
  /** The evidence for the table that is likeliest to hold the labels. */
  evidence: number;
}

export function settingsOf(file: string, { subject, table, tables }: ReadSettings): TableSettings {
  const subjectColumn = subject && (subject.from === 'column' ? subject.column : null);
  return { subjectColumn, ...table, ...tables?.[file] };
}

function longerNamesNote({ entries }: Table, { pictures }: Listing): string {
  const [{ table, reference, match }] = entries
    .filter((entry) => entry.match?.pictures.length === 1)
    .sort((a, b) => (a.match?.rank ?? 0) - (b.match?.rank ?? 0));
  const name = fileNameOf(pictures[match?.pictures[0] ?? 0].path);
  return `The files have longer names than in ${table}: ${quote(reference)} was taken to mean ${quote(name)}.`;
}

/** A cell that differs between a picture's rows, such as the rater's name, says nothing about the picture. */
function agreedColumns(entries: readonly Entry[]): Entry['columns'] {
  if (entries.length === 1) return entries[0].columns;
  const cells = entries.flatMap(({ columns = {} }) => Object.entries(columns));
  const last = new Map(cells);
  const disputed = new Set(cells.flatMap(([heading, cell]) => (cell === last.get(heading) ? [] : heading)));
  const agreed = [...last].filter(([heading]) => !disputed.has(heading));
  return agreed.length > 0 ? Object.fromEntries(agreed) : undefined;
}

export async function labelsFromTables(listing: Listing, settings: ReadSettings): Promise<TableLabels> {
  if (listing.tables.length === 0)
    return { rated: [], rows: new Map(), tables: [], problems: [], questions: [], notes: [], evidence: -Infinity };
  const index = new PictureIndex(listing.pictures);
  let loose: PictureIndex | undefined;
  const splits = splitsOfFiles(listing.tables.map(({ path }) => path));
  const notes: string[] = [];
  const projects = new Set(listing.pictures.filter(({ path }) => teachableClass(path)).map(({ zip }) => zip));
  const { knownLevels, partial } = settings;
  const read: Table[] = [];
  const failures: Problem[] = [];
  for (const table of listing.tables) {
    const own = settingsOf(table.path, settings);
    if (own.skip || (projects.has(table.zip) && fileNameOf(table.path) === 'manifest.json')) continue;
    try {
      const context = { index, split: splits.get(table.path), knownLevels, partial };
      const exact = await readTable(table, context, own);
      const matched = exact.parsed?.matched ?? 0;
      const rows = exact.parsed?.rows ?? 1;
      // Only where most rows find nothing, or a missing `1.jpg` would pass its label to `leaf_1.jpg`.
      const lacking = exact.entries.filter(({ match }) => !match);
      const mayHelp = (within: PictureIndex): boolean =>
        matched === 0 || lacking.filter(({ reference }) => within.find(reference, table)).length > matched;
      const retried =
        matched < rows / 2 &&
        mayHelp((loose ??= new PictureIndex(listing.pictures, true))) &&
        (await readTable(table, { ...context, index: loose }, own));
      const helps =
        retried && retried.parsed && retried.parsed.matched > Math.max(2 * matched, retried.parsed.rows / 10);
      read.push(helps ? retried : exact);
      if (helps) notes.push(longerNamesNote(retried, listing));
    } catch (error) {
      if (!(error instanceof RungError)) throw error;
      failures.push({ file: table.path, message: error.message });
    }
  }

  const tables = read.flatMap(({ parsed }) => parsed ?? []);
  const refused = listing.refused.map((path) => fileNameOf(path).toLowerCase());
  const entries = read.flatMap((table) => table.entries);
  const listed = new Set([...refused, ...refused.map(withoutEnding)]);
  const { rows, problems, questions } = matchRows(entries, listing.pictures, listed, settings.namesakes);
  const rated = [...rows].map(([picture, list]): Rated => ({
    picture,
    ratings: list.flatMap(({ ratings }) => ratings),
    subject: list.find(({ subject }) => subject)?.subject,
    split: list.find(({ split }) => split)?.split,
    columns: agreedColumns(list),
  }));
  return {
    rated,
    rows,
    tables,
    problems: [...failures, ...read.flatMap((table) => table.problems), ...problems],
    questions: [...read.flatMap((table) => table.questions), ...questions],
    notes,
    evidence: read.reduce((most, { evidence }) => Math.max(most, evidence), -Infinity),
  };
}
