/** One label table, to ratings of pictures. */
import type { Problem, Sample } from '../../math/types';
import { isMissing } from '../../scale/from-labels';
import { parseNumber } from '../../scale/numbers';
import { quote, some, tidy } from '../../text/typed';
import { fileNameOf, PICTURE_ENDING, withoutEnding, type Location } from '../paths/path';
import { splitNamed } from '../paths/splits';
import type { Rating } from '../row-ratings';
import type { ParsedTable, Question, SampleDetails, TableSettings } from '../types';
import { ratingsIn } from './column-groups';
import { findColumns, likelySubjects } from './columns';
import { encodingQuestions } from './encoding';
import { comparisonColumns, labelMerit, namesFiles, namesRaters } from './headings';
import { filled, findLayout, withJoinedNames, type Lookup } from './layout';
import { meritOf, openSheets } from './open-sheets';
import type { Match, PictureIndex } from './picture-index';
import { tableQuestions } from './questions';
import type { Sheet } from './sheet';

/** What one row says. */
export interface Entry extends SampleDetails {
  table: string;
  row: number;
  reference: string;
  match?: Match;
  /** An empty cell is one empty label. A table without a column of labels gives none. */
  ratings: Rating[];
}

export interface Table {
  /** Left out if no column names the pictures. */
  parsed?: ParsedTable;
  /** How likely its label columns are to hold the labels. */
  evidence: number;
  entries: Entry[];
  problems: Problem[];
  questions: Question[];
}

/** What is known before the table is read. */
export interface Context {
  readonly index: PictureIndex;
  /** The split that its name gives. */
  readonly split?: Sample['split'];
  readonly knownLevels?: readonly string[];
  /** The table changes labels, so a label does not tell which folder its picture is in. */
  readonly partial?: boolean;
}

const PREVIEW_ROWS = 8;
/** How many of the columns with no other use a sample keeps. docs/limits.md states it. */
const MOST_KEPT_COLUMNS = 40;

function whyUnread(file: string, sheet?: Sheet): string {
  const [first, ...rest] = (sheet?.rows ?? []).filter((cells) => filled(cells) > 0);
  if (!first) return `${file} is empty. Write a row for each picture, with its name and its label.`;
  if (rest.length === 0 && first.length > 1 && first.some((cell) => namesFiles(cell) || labelMerit(cell) > 0))
    return `${file} has only its headings, and no rows. Write a row for each picture, and save it again.`;
  return `${file} is not a picture, and has no column that names the pictures, with a column of labels beside it. It was left out.`;
}

export async function readTable(
  table: Location & { blob: Blob },
  { index, split: namedSplit, knownLevels, partial }: Context,
  settings: TableSettings,
): Promise<Table> {
  const file = table.path;
  const lookup: Lookup = (cell) => index.find(cell, table)?.pictures;
  const [sheet, ...otherSheets] = await openSheets(table.blob, file, lookup, settings);
  const askEncoding = (cells: () => string[]): Question[] =>
    sheet?.encoding && sheet.encodingIsGuess ? encodingQuestions(file, sheet.encoding, cells()) : [];
  if (sheet?.rows.slice(0, PREVIEW_ROWS).some(comparisonColumns)) {
    const message = `${file} holds comparisons, and no labels. To use it, add it to a studio project as a file of its own.`;
    return { evidence: -Infinity, entries: [], problems: [{ file, message }], questions: [] };
  }
  const joined = sheet && meritOf(sheet, lookup) === 0 && withJoinedNames(sheet, lookup);
  const layout = sheet && findLayout(joined || sheet, lookup, settings, file);
  if (!layout) {
    const problems = [{ file, message: whyUnread(file, sheet) }];
    return { evidence: -Infinity, entries: [], problems, questions: askEncoding(() => sheet.rows.flat()) };
  }
  const { headings, fileColumn, headerRow } = layout;
  const columns = findColumns(layout, settings, file, knownLevels);
  const { labels, valueColumn, splitColumn } = columns;
  const labelColumns = labels.columns;
  const problems = sheet.faults.map((fault) => ({ file, message: `${file} ${fault}` }));
  const tableName = withoutEnding(fileNameOf(file));
  const tableHints = [tableName, ...tableName.split(/[ _-]/)];
  const used = [fileColumn, ...labelColumns, valueColumn, columns.subjectColumn, splitColumn];
  const kept = [...headings.keys()].filter((i) => headings[i] && !used.includes(i)).slice(0, MOST_KEPT_COLUMNS);
  const isOpen = columns.subjectColumn === undefined && settings.subjectColumn === undefined;
  const subjects = isOpen ? likelySubjects(layout, kept) : undefined;
  const subjectColumn = subjects?.taken ? subjects.column : columns.subjectColumn;
  const raterColumn = kept.find((column) => namesRaters(headings[column]));
  const isHint = (i: number): boolean => i !== fileColumn && i < 20 && !(partial && labelColumns.includes(i));

  const entries = layout.rows.flatMap(({ number, cells }): Entry[] => {
    const row = ['json', 'xml'].includes(sheet.format) && sheet.headerRow ? number - 1 : number;
    const cell = (column?: number): string => (column === undefined ? '' : (cells[column] ?? ''));
    const reference = cell(fileColumn);
    const split = splitColumn === undefined ? undefined : splitNamed(cell(splitColumn));
    const texts = (): string[] => [...cells.filter((_, i) => isHint(i)), ...tableHints].filter(Boolean);
    const match = index.find(reference, table, { texts, split: namedSplit });
    const isRemark = !match && (cells[0].startsWith('#') || (filled(cells) < 2 && !PICTURE_ENDING.test(reference)));
    if (isRemark && !labelColumns.some((column) => column > 0 && cell(column) && !cells[0])) return [];
    if (filled(cells.slice(headings.length)) > 0) {
      const cause = `has more cells than the table has columns (${quote(cells.join(sheet.separator ?? ', '))})`;
      const way = 'Put quotes around a cell that holds the separator';
      problems.push({ file, message: `Row ${row} of ${file} ${cause}. ${way}.` });
      return [];
    }
    if (!match) return [{ table: file, row, reference, ratings: [] }];
    const said = ratingsIn(labels, headings, cells);
    const clash = said.length > 1 && (labels.kind === 'one-hot' || labels.kind === 'tags');
    const where = `Row ${row} of ${file}`;
    const fault = clash ? `more than one label: ${some(said.map(({ label }) => label))}. Keep one` : undefined;
    const ratings: Rating[] =
      (said.length > 0 && !clash) || labelColumns.length === 0
        ? said.map(({ label, votes, rater }) => ({
            label,
            votes,
            where,
            table: file,
            rater: rater ?? (tidy(cell(raterColumn)) || undefined),
            value: valueColumn === undefined ? undefined : parseNumber(cell(valueColumn)),
          }))
        : [{ label: '', where, fault }];
    if (!split && cell(splitColumn)) {
      const message = `Row ${row} of ${file} has the split ${quote(cell(splitColumn))}. Write train, val or test.`;
      problems.push({ file, message });
    }
    const subject = tidy(cell(subjectColumn));
    const others = kept.flatMap((column) => (cell(column) ? [[headings[column], tidy(cell(column))]] : []));
    const details = {
      subject: isMissing(subject) ? undefined : subject,
      split: split ?? namedSplit,
      columns: others.length > 0 ? Object.fromEntries(others) : undefined,
    };
    return [{ table: file, row, reference, match, ratings, ...details }];
  });

  const { format, encoding, separator, sheets } = sheet;
  const parsed: ParsedTable = {
    ...{ file, format, encoding, separator, sheet: sheet.sheet, sheets, headerRow },
    columns: headings.map((heading, column) => heading || `Column ${column + 1}`),
    ...{ fileColumn, labelColumns, subjectColumn, splitColumn },
    ...(labelColumns.length > 1 && { labelGroup: labels.kind }),
    preview: layout.rows.slice(0, PREVIEW_ROWS).map(({ cells }) => headings.map((_, column) => cells[column] ?? '')),
    rows: entries.length,
    matched: entries.filter(({ match }) => match?.pictures.length === 1).length,
  };
  const alternatives = {
    sheets: otherSheets.flatMap((other) => other.sheet ?? []),
    fileColumns: layout.rivals,
    labels: columns,
    subjects,
  };
  // A file name that found its picture was read right.
  const unconfirmed = (): string[] =>
    entries.flatMap(({ ratings, subject = '', match, reference }) => [
      ...ratings.map(({ label }) => label),
      subject,
      match ? '' : reference,
    ]);
  return {
    parsed,
    evidence: columns.evidence,
    entries,
    problems,
    questions: [...askEncoding(unconfirmed), ...tableQuestions(parsed, alternatives)],
  };
}
