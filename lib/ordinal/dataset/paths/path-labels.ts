/** Labels that the pictures' paths carry. */
import { isClose } from '../evidence';
import { some } from '../../text/typed';
import type { Choice, FolderSource, LabelSource, NameSource, Question } from '../types';
import { ranksOf } from '../../scale/word-scales';
import { parseLevel } from '../../scale/ranges';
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

export function folderChoice({ index, distinct }: Layer): Choice {
  return { label: `The folders ${some(distinct, 3)}`, settings: { labels: { from: 'folder', index } } };
}

export function ask(pictures: readonly Location[], message: string, choices: Choice[]): Question {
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

function fromFolders(pictures: readonly Location[], asked: boolean, known?: readonly string[]): PathLabels {
  const folders = new Folders(pictures);
  const layers = folders.layers(known);
  const layer = layers[0] ?? folders.layer(-1);
  const found: PathLabels = { source: { from: 'folder', index: layer.index }, labels: layer.names };
  if (layers.length > 1 && isClose(layers[0], layers[1])) {
    const message = `There are folders within folders. ${some(layer.distinct)} were taken as the levels.`;
    return { ...found, question: ask(pictures, message, layers.map(folderChoice)) };
  }
  // A single folder is a level if it is named like one. `Holiday`, `2024` or `raw` is just where the pictures were.
  const [name = ''] = layer.distinct;
  const likeLevel = Object.keys(parseLevel(name)).length > 1 || ranksOf([name.toLowerCase().replace(/[ _-]/g, '')]);
  if (layers.length > 0 || asked || (likeLevel && !/^(\d{4}.*|raw|full|old)$/i.test(name))) return found;
  return { source: { from: 'none' }, labels: pictures.map(() => undefined) };
}

export function labelsFromPaths(
  pictures: readonly Location[],
  source?: FolderSource | NameSource,
  known?: readonly string[],
): PathLabels {
  if (source && (source.from === 'name' || source.index !== undefined)) {
    return { source, labels: readSource(pictures, source) };
  }
  if (source) return fromFolders(pictures, true, known);
  const classes = pictures.map(({ path }) => teachableClass(path));
  const first = classes.findIndex(Boolean);
  if (first < 0) return fromKnownNames(pictures) ?? fromFolders(pictures, false, known);
  const others = fromFolders(pictures, false).labels;
  return {
    source: { from: 'name', example: fileNameOf(pictures[first].path), pick: classes[first] ?? '', at: 0 },
    labels: classes.map((name, i) => name ?? others[i]),
  };
}
