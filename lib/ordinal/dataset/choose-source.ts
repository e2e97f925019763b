/** Settles between a table, the folders and the pictures' star ratings, where more than one of them gives labels. */
import { ENOUGH_TO_VARY, evidenceFor, isClose, isOrdered } from './evidence';
import { Folders } from './paths/folders';
import type { Location } from './paths/path';
import { ask, folderChoice, type PathLabels } from './paths/path-labels';
import type { Rated } from './row-ratings';
import type { TableLabels } from './table-labels';
import { some } from '../text/typed';
import type { Choice, Question } from './types';

/** The extra evidence for a table, since somebody wrote it down. */
const WRITTEN = 1;
/** The evidence against star ratings, since photos carry them for many reasons. It counts up to twice where few have any. */
const INCIDENTAL = -2;

/** Whether some folder holds pictures of different labels. If none does, the folders only say the same. */
export function differ(folders: readonly (string | undefined)[], labels: readonly (string | undefined)[]): boolean {
  const pairs = labels.flatMap((label, i) => (label === undefined ? [] : [[folders[i], label]]));
  return new Set(pairs.map((pair) => pair.join('/'))).size > new Set(pairs.map(([folder]) => folder)).size;
}

/** A table beside level folders may be about something else, such as file sizes. */
export function tableOrFolders(
  pictures: readonly Location[],
  rated: readonly Rated[],
  { tables, evidence }: TableLabels,
  known?: readonly string[],
): { folders: boolean; question?: Question } {
  const [layer] = rated.length > 0 ? new Folders(pictures).layers(known) : [];
  const table = { evidence: evidence + WRITTEN };
  const names = rated.map(({ picture }) => layer?.names[picture]);
  const labels = rated.map(({ ratings }) => ratings.map(({ label, votes }) => votes ?? label).join());
  const isConstant = labels.length >= ENOUGH_TO_VARY && new Set(labels).size === 1;
  // A table of the pictures outside the folders only adds to them.
  const disagree = names.some((name) => name !== undefined) && (isConstant || differ(names, labels));
  if (!layer || !isOrdered(layer.distinct) || !isClose(table, layer) || !disagree) return { folders: false };
  const folders = layer.evidence > table.evidence;
  const sources: [string, Choice][] = [
    [tables[0].file, { label: 'The table', settings: { labels: { from: 'table' } } }],
    [`the folders ${some(layer.distinct)}`, folderChoice(layer)],
  ];
  const [taken, other] = folders ? sources.reverse() : sources;
  const message = `The labels were taken from ${taken[0]}, but ${other[0]} could be the levels too.`;
  return { folders, question: ask(pictures, message, [taken[1], other[1]]) };
}

/** `stars` has a label for each picture that has one or more stars. */
export function pathsOrStars(
  pictures: readonly Location[],
  paths: PathLabels,
  stars: (string | undefined)[],
  known?: readonly string[],
): PathLabels {
  const starred: PathLabels = { source: { from: 'stars' }, labels: stars };
  const values = stars.filter((label) => label !== undefined);
  if (values.length === 0) return paths;
  if (paths.source.from === 'none') return starred;
  const names = paths.labels.filter((label) => label !== undefined);
  const evidence = evidenceFor({ name: '', values, bonus: INCIDENTAL * (2 - values.length / stars.length) });
  const [layer] = paths.source.from === 'folder' ? new Folders(pictures).layers(known) : [];
  const byStars = layer !== undefined && evidence > layer.evidence;
  if (!byStars && !differ(paths.labels, stars)) return paths;
  const sources: [string, Choice, PathLabels][] = [
    [`the paths (${some([...new Set(names)], 3)})`, { label: 'The paths', settings: { labels: paths.source } }, paths],
    ['the star ratings in the pictures', { label: 'The star ratings', settings: { labels: starred.source } }, starred],
  ];
  const [taken, other] = byStars ? sources.reverse() : sources;
  const message = `The labels were taken from ${taken[0]}, but ${other[0]} could be the labels too.`;
  const others = paths.question?.choices.slice(1) ?? [];
  return { ...taken[2], question: ask(pictures, message, [taken[1], other[1], ...others]) };
}
