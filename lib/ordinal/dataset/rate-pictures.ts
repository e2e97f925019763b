/** Gives each picture its labels, its subject and its split, from the tables, its path and its star rating. */
import { distinct, groupBy } from '../math/lists';
import { pick, range } from '../math/numbers';
import type { Problem } from '../math/types';
import { naturalOrder, quote, some } from '../text/typed';
import { pathsOrStars, tableOrFolders } from './choose-source';
import type { Listing } from './listing';
import { Folders } from './paths/folders';
import { fileNameOf, partsOf, type Location } from './paths/path';
import { labelsFromPaths, readSource, type PathLabels } from './paths/path-labels';
import { subjectsInNames } from './paths/siblings';
import { splitsOf } from './paths/splits';
import type { Rated } from './row-ratings';
import { starLabels, starsOf, withoutSorted } from './stars';
import type { TableLabels } from './table-labels';
import type { LabelSource, ParsedTable, ReadSettings, SampleDetails } from './types';

/** The zip or the outermost folder that a picture came in. Loose pictures came in nothing. */
function containerOf({ path, zip }: Location): string {
  return zip || partsOf(path).slice(0, -1)[0] || '';
}

function subjectsOf(
  pictures: readonly Location[],
  { subject }: ReadSettings,
  labels: LabelSource,
): (string | undefined)[] {
  if (subject?.from !== 'folder' && subject?.from !== 'name') return [];
  if (subject.from === 'name' || subject.index !== undefined) return readSource(pictures, subject);
  const folders = new Folders(pictures);
  const levels = labels.from === 'folder' ? folders.layer(labels.index ?? -1).names : [];
  return folders.layers().findLast(({ names }) => names.some((name, i) => name !== levels[i]))?.names ?? [];
}

/** The labels that the pictures carry themselves. */
function ownLabels(
  pictures: readonly Location[],
  starred: (string | undefined)[],
  { labels: source, knownLevels }: ReadSettings,
): PathLabels {
  if (source?.from === 'stars') return { source, labels: starred };
  if (source?.from === 'folder' || source?.from === 'name') return labelsFromPaths(pictures, source, knownLevels);
  return pathsOrStars(pictures, labelsFromPaths(pictures, undefined, knownLevels), starred, knownLevels);
}

function unlabelled(path: string, cause: string): Problem {
  return { file: path, message: `${path} ${cause}, so it has no label.` };
}

function inTables(tables: readonly ParsedTable[]): string {
  const columnsOf = ({ columns, labelColumns, labelGroup }: ParsedTable): string => {
    const names = some(labelColumns.map((column) => columns[column]));
    const kinds = {
      raters: `the raters' columns ${names}`,
      tags: 'the tags',
      'one-hot': `the one-hot columns ${names}`,
      votes: `the mean of the votes in the columns ${names}`,
    };
    return labelGroup ? kinds[labelGroup] : `the column ${names}`;
  };
  const used = tables.filter(({ matched, labelColumns }) => matched > 0 && labelColumns.length > 0);
  const files = used.length > 3 ? `${used.length} tables` : used.map(({ file }) => file).join(' and ');
  return `${distinct(used.map(columnsOf)).slice(0, 3).join(' and ')} of ${files}`;
}

interface Use {
  readonly source: LabelSource;
  readonly labels: readonly string[];
}

/** Where the labels came from, in a sentence. */
function sourceText(uses: readonly Use[], tables: readonly ParsedTable[]): string {
  const phrases = uses.flatMap(({ source, labels }) => {
    if (labels.length === 0 || source.from === 'none') return [];
    if (source.from === 'table') return inTables(tables);
    if (source.from === 'name') return `the file names (${quote(source.pick)} in ${source.example})`;
    return source.from === 'stars' ? "the pictures' star ratings" : `the folders' names (${some(distinct(labels), 3)})`;
  });
  return phrases.length > 0 ? `The labels come from ${phrases.join(', and from ')}.` : 'No labels were found.';
}

/** Each picture's subject, split and other columns, from its row or else from its path. */
export function detailsOf(
  pictures: readonly Location[],
  rows: ReadonlyMap<number, SampleDetails>,
  settings: ReadSettings,
  labels: LabelSource,
): { details: SampleDetails[]; notes: string[] } {
  const notes: string[] = [];
  const subjects = subjectsOf(pictures, settings, labels);
  const splits = settings.partial ? [] : splitsOf(pictures);
  const siblings = settings.subject || settings.partial ? [] : subjectsInNames(pictures);
  const named = [...groupBy(range(siblings.length), (i) => (rows.get(i)?.subject ? undefined : siblings[i]))];
  const [, example] = named.find(([subject, members]) => subject !== undefined && members.length > 1) ?? [];
  if (example) {
    const names = example.slice(0, 2).map((i) => fileNameOf(pictures[i].path));
    notes.push(`Pictures that are named like ${names.join(' and ')} count as one subject, and are kept together.`);
  }
  const details = pictures.map((_, i): SampleDetails => {
    const row = rows.get(i);
    const subject = subjects[i] ?? row?.subject ?? siblings[i];
    const split = row?.split ?? splits[i];
    const columns = row?.columns;
    return { ...(subject !== undefined && { subject }), ...(split && { split }), ...(columns && { columns }) };
  });
  return { details, notes };
}

export function ratePictures(
  listing: Listing,
  found: TableLabels,
  settings: ReadSettings,
): TableLabels & { labels: LabelSource; source: string; details: SampleDetails[] } {
  const { pictures } = listing;
  const source = settings.labels;
  const rows = new Map(found.rated.map((rated) => [rated.picture, rated]));
  const offered = !source || source.from === 'table' ? found.rated.filter(({ ratings }) => ratings.length > 0) : [];
  const choice = source ? undefined : tableOrFolders(pictures, offered, found, settings.knownLevels);
  const byTable = choice?.folders ? [] : offered;
  const { stars, problems: strays } = starsOf(listing);
  const problems = [...found.problems, ...strays];
  const questions = [...(choice?.folders ? [] : found.questions), ...(choice?.question ? [choice.question] : [])];

  // A table covers its whole zip or folder, so the folder `images` does not become a level for the rows that it lacks.
  const withTable = new Set(byTable.map(({ picture }) => containerOf(pictures[picture])));
  const rest: number[] = [];
  pictures.forEach((picture, i) => {
    if (source?.from === 'none' || (byTable.length > 0 && rows.get(i)?.ratings.length)) return;
    if (source?.from !== 'table' && !withTable.has(containerOf(picture))) rest.push(i);
    else if (!settings.partial) problems.push(unlabelled(picture.path, 'has no usable row in a label table'));
  });
  rest.sort((a, b) => naturalOrder(pictures[a].path, pictures[b].path));

  const starred = starLabels(pick(stars, rest), settings);
  const own = ownLabels(pick(pictures, rest), starred.labels, settings);
  const { from } = own.source;
  const usesStars = from === 'stars' || from === 'none';
  const kept = from === 'folder' ? withoutSorted(own.labels, pick(stars, rest), settings) : { ...own, questions: [] };
  const asked = (usesStars ? starred : kept).questions;
  questions.push(...asked.map((question) => ({ ...question, file: containerOf(pictures[rest[0]]) })));
  if (own.question) questions.push(own.question);
  const byPath = rest.flatMap((picture, i): Rated[] => {
    const label = kept.labels[i];
    const { path } = pictures[picture];
    const where = from === 'stars' ? 'Its star rating' : 'Its path';
    if (label !== undefined) return [{ picture, ratings: [{ label, where }] }];
    if (own.labels[i] !== undefined) return [];
    const cause = { name: 'is not named like the example', folder: 'is in none of the level folders' };
    if (from === 'name' || from === 'folder') problems.push(unlabelled(path, cause[from]));
    else if (found.tables.length > 0 && !rows.has(picture))
      problems.push(unlabelled(path, 'has no row in a label table'));
    return [];
  });
  const rejected = usesStars ? pick(stars, rest).filter((rating) => rating && rating.stars < 0).length : 0;
  const notes = [...found.notes];
  if (rejected > 0) notes.push(`Marked as rejected, and so left unlabelled: ${rejected} of the pictures.`);

  const labels: LabelSource = byTable.length > byPath.length ? { from: 'table' } : own.source;
  const { details, notes: subjectNotes } = detailsOf(pictures, rows, settings, labels);
  notes.push(...subjectNotes);
  const firstLabels = (list: readonly Rated[]): string[] => list.map(({ ratings }) => ratings[0].label);
  const uses = [
    { source: { from: 'table' as const }, labels: firstLabels(byTable) },
    { source: own.source, labels: firstLabels(byPath) },
  ];
  return {
    ...found,
    rated: [...byTable, ...byPath],
    details,
    labels,
    source: sourceText(uses, found.tables),
    problems,
    questions,
    notes,
  };
}
