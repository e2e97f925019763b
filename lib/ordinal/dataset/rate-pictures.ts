/** Gives each picture its labels, its subject and its split, from the tables and from its path. */
import type { Listing } from './listing';
import { Folders, splitsOf } from './paths/folders';
import { partsOf, type Location } from './paths/path';
import { folderQuestions, labelsFromPaths, readSource } from './paths/path-labels';
import type { Rated } from './ratings';
import { labelsFromTables, type TableLabels } from './table-labels';
import { naturalOrder } from './text';
import type { LabelSource, ReadSettings } from './types';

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

export async function ratePictures(
  listing: Listing,
  settings: ReadSettings,
): Promise<TableLabels & { labels: LabelSource }> {
  const { pictures } = listing;
  const source = settings.labels;
  const usesTables = !source || source.from === 'table' || settings.subject?.from === 'column';
  const found = await labelsFromTables(usesTables ? listing : { pictures: [], tables: [], refused: [] }, settings);
  const rows = new Map(found.rated.map((rated) => [rated.picture, rated]));
  const byTable = !source || source.from === 'table' ? found.rated.filter(({ ratings }) => ratings.length > 0) : [];
  const problems = [...found.problems];
  const questions = [...found.questions, ...(source ? [] : folderQuestions(pictures, byTable, found.tables))];

  // A table covers its whole zip or folder, so the folder `images` does not become a level for the rows that it lacks.
  const withTable = new Set(byTable.map(({ picture }) => containerOf(pictures[picture])));
  const rest: number[] = [];
  pictures.forEach((picture, i) => {
    if (source?.from === 'none' || (byTable.length > 0 && rows.get(i)?.ratings.length)) return;
    if (source?.from !== 'table' && !withTable.has(containerOf(picture))) rest.push(i);
    else
      problems.push({
        file: picture.path,
        message: `${picture.path} has no usable row in a label table, so it has no label.`,
      });
  });
  rest.sort((a, b) => naturalOrder(pictures[a].path, pictures[b].path));

  const named = source?.from === 'folder' || source?.from === 'name' ? source : undefined;
  const fromPaths = labelsFromPaths(
    rest.map((i) => pictures[i]),
    named,
  );
  if (fromPaths.question) questions.push(fromPaths.question);
  const byPath = rest.flatMap((picture, i): Rated[] => {
    const [label, { path }] = [fromPaths.labels[i], pictures[picture]];
    if (label !== undefined) return [{ ...rows.get(picture), picture, ratings: [{ label, where: 'Its path' }] }];
    const cause = { name: 'is not named like the example', folder: 'is in none of the level folders' };
    const { from } = fromPaths.source;
    if (from === 'name' || from === 'folder')
      problems.push({ file: path, message: `${path} ${cause[from]}, so it has no label.` });
    else if (found.tables.length > 0 && !rows.has(picture))
      problems.push({ file: path, message: `${path} has no row in a label table, so it has no label.` });
    return [];
  });

  const labels: LabelSource = byTable.length > byPath.length ? { from: 'table' } : fromPaths.source;
  const [subjects, splits] = [subjectsOf(pictures, settings, labels), splitsOf(pictures)];
  const rated = [...byTable, ...byPath].map((one) => ({
    ...one,
    subject: subjects[one.picture] ?? one.subject,
    split: one.split ?? splits[one.picture],
  }));
  return { rated, labels, tables: found.tables, problems, questions };
}
