/** Labels that the pictures' paths carry. */
import { some } from '../text';
import type { Choice, FolderSource, LabelSource, NameSource, Question, ParsedTable } from '../types';
import type { Rated } from '../ratings';
import { labelMerit } from '../tables/headings';
import { hasOrder } from '../scale/has-order';
import { ranksOf } from '../scale/word-scales';
import { parseLevel } from '../scale/ranges';
import { Folders, type Layer } from './folders';
import { namePartReader } from './name-part';
import { fileNameOf, partsOf, type Location } from './path';

export interface PathLabels {
  source: LabelSource;
  labels: (string | undefined)[];
  question?: Question;
}

/** The age in the names of UTKFace and of FG-NET. */
const KNOWN_NAMES = [/^()(\d{1,3})_[01]_(?:[0-4]?_)?\d{14,17}\b/, /^(\d{3}A)(\d{2})[a-z]?\.\w+$/i];
const NO_LABELS: Choice = { label: 'No labels', settings: { labels: { from: 'none' } } };

/** Teachable Machine's project files name each picture `<class>-!-<n>.jpg`. */
export function teachableClass(path: string): string | undefined {
  return /^(.+)-!-\d+\.\w+$/.exec(fileNameOf(path))?.[1];
}

export function readSource(pictures: readonly Location[], source: FolderSource | NameSource): (string | undefined)[] {
  if (source.from === 'folder') return new Folders(pictures).layer(source.index ?? -1).names;
  const read = namePartReader(source);
  return pictures.map(({ path }) => read(path));
}

function folderChoice({ index, distinct }: Layer): Choice {
  return { label: `The folders ${some(distinct, 3)}`, settings: { labels: { from: 'folder', index } } };
}

function ask(pictures: readonly Location[], message: string, choices: Choice[]): Question {
  return { kind: 'labels', file: partsOf(pictures[0].path)[0] ?? '', message, choices };
}

function fromKnownNames(pictures: readonly Location[]): PathLabels | undefined {
  const names = pictures.map(({ path }) => fileNameOf(path));
  for (const pattern of KNOWN_NAMES) {
    const fitting = names.filter((name) => pattern.test(name));
    const match = fitting.length > 0.9 * names.length ? pattern.exec(fitting[0]) : null;
    if (!match) continue;
    const source: NameSource = { from: 'name', example: fitting[0], pick: match[2], at: match[1].length };
    const message = `The labels were taken from the file names: ${source.pick} in ${source.example}. Is that right?`;
    const choices = [{ label: 'From the file names', settings: { labels: source } }, NO_LABELS];
    return { source, labels: readSource(pictures, source), question: ask(pictures, message, choices) };
  }
  return undefined;
}

function fromFolders(pictures: readonly Location[], asked: boolean): PathLabels {
  const folders = new Folders(pictures);
  const layers = folders.layers();
  const layer = layers[0] ?? folders.layer(-1);
  const found: PathLabels = { source: { from: 'folder', index: layer.index }, labels: layer.names };
  if (layers.length > 1) {
    const message = `There are folders within folders. ${some(layer.distinct)} were taken as the levels.`;
    return { ...found, question: ask(pictures, message, layers.map(folderChoice)) };
  }
  // A single folder is a level if it is named like one. `Holiday`, `2024` or `raw` is just where the pictures were.
  const [name = ''] = layer.distinct;
  const likeLevel = Object.keys(parseLevel(name)).length > 1 || ranksOf([name.toLowerCase().replace(/[ _-]/g, '')]);
  if (layers.length === 1 || asked || (likeLevel && !/^(\d{4}.*|raw|full|old)$/i.test(name))) return found;
  return { source: { from: 'none' }, labels: pictures.map(() => undefined) };
}

/** A table beside level folders may be about something else, such as file sizes, unless its heading says otherwise. */
export function folderQuestions(
  pictures: readonly Location[],
  rated: readonly Rated[],
  tables: readonly ParsedTable[],
): Question[] {
  const isVague = ({ columns, labelColumns }: ParsedTable): boolean =>
    labelColumns.every((column) => labelMerit(columns[column]) === 0);
  const [layer] = rated.length > 0 && tables.every(isVague) ? new Folders(pictures).layers() : [];
  if (!layer || !hasOrder(layer.distinct)) return [];
  // Folders that each hold a single label say the same as the table.
  const pairs = new Set(rated.map(({ picture, ratings }) => `${layer.names[picture]}/${ratings[0].label}`));
  if (pairs.size <= layer.distinct.length) return [];
  const message = `The labels were taken from ${tables[0].file}, but the folders ${some(layer.distinct)} could be the levels too.`;
  return [
    ask(pictures, message, [{ label: 'The table', settings: { labels: { from: 'table' } } }, folderChoice(layer)]),
  ];
}

export function labelsFromPaths(pictures: readonly Location[], source?: FolderSource | NameSource): PathLabels {
  if (source && (source.from === 'name' || source.index !== undefined)) {
    return { source, labels: readSource(pictures, source) };
  }
  if (source) return fromFolders(pictures, true);
  const classes = pictures.map(({ path }) => teachableClass(path));
  const first = classes.findIndex(Boolean);
  if (first < 0) return fromKnownNames(pictures) ?? fromFolders(pictures, false);
  const others = fromFolders(pictures, false).labels;
  return {
    source: { from: 'name', example: fileNameOf(pictures[first].path), pick: classes[first] ?? '', at: 0 },
    labels: classes.map((name, i) => name ?? others[i]),
  };
}
