/** The split that a cell, a folder, a table or a zip names. */
import type { Sample } from '../../math/types';
import { distinct, groupBy } from '../lists';
import { wordsOf } from '../text';
import { partsOf, withoutEnding, type Location } from './path';

type Split = Sample['split'];

const FILLER = '(?:images?|imgs?|data|set|labels?|split|seg)';
const SPLIT = '(train|val|valid|validation|dev|test)(?:ing)?';
/** `a.` or `1_`, by which people keep folders in order. */
const NUMBERING = /^(?:\d{1,2}|[a-z])[.)_ -]+/i;
const ALONE = new RegExp(`^(?:${FILLER}[ _-]?)?${SPLIT}(?:[ _-]?${FILLER})?$`, 'i');

/** `val`, `Testing`, `train_images` and `a. Training Set` name a split. */
export function splitNamed(name: string): Split {
  const word = ALONE.exec(name.replace(NUMBERING, ''))?.[1].toLowerCase();
  if (word === undefined) return undefined;
  return word === 'train' || word === 'test' ? word : 'validation';
}

/** `Label_Faces_test` has the split `test`, and the rest `label faces`. */
function splitWithin(name: string): { split: Split; rest: string } {
  const words = wordsOf(name.replace(NUMBERING, ''));
  const splits = distinct(words.flatMap((word) => splitNamed(word) ?? []));
  return {
    split: splits.length === 1 ? splits[0] : undefined,
    rest: words.filter((word) => !splitNamed(word)).join(' '),
  };
}

/** Of tables or zips. `faces_train.csv` beside `val.csv` is a split. Alone, it is just the file's name. */
export function splitsOfFiles(paths: readonly string[]): Map<string, Split> {
  const splits = distinct(paths).map(
    (path) => [path, splitWithin(withoutEnding(partsOf(path).at(-1) ?? '')).split] as const,
  );
  return new Map(distinct(splits.flatMap(([, split]) => split ?? [])).length > 1 ? splits : []);
}

/** By a folder's name. `eyes_train` is a split beside `eyes_test`, but `train station` is none beside `test tube`. */
export function splitsOfFolders(pictures: readonly Location[]): Map<string, Split> {
  const names = distinct(pictures.flatMap(({ path }) => partsOf(path).slice(0, -1))).filter(
    (name) => !/\.zip$/i.test(name),
  );
  const found = names.map((name) => ({ name, ...splitWithin(name) })).filter(({ split }) => split);
  const paired = [...groupBy(found, ({ rest }) => rest).values()].filter(
    (group) => distinct(group.map(({ split }) => split)).length > 1,
  );
  return new Map([
    ...paired.flat().map(({ name, split }) => [name, split] as const),
    ...names.flatMap((name) => (splitNamed(name) ? [[name, splitNamed(name)] as const] : [])),
  ]);
}

/** Each picture's, by the innermost folder that names a split, or else by its zip. */
export function splitsOf(pictures: readonly Location[]): Split[] {
  const [folders, zips] = [splitsOfFolders(pictures), splitsOfFiles(pictures.map(({ zip }) => zip))];
  const byFolder = pictures.map(({ path }) =>
    folders.get(
      partsOf(path)
        .slice(0, -1)
        .findLast((name) => folders.has(name)) ?? '',
    ),
  );
  // A folder named `test` around everything is someone trying things out, and would leave nothing to train on.
  const lone = distinct(byFolder).length === 1 && byFolder[0] !== 'train';
  return byFolder.map((split, i) => (lone ? undefined : split) ?? zips.get(pictures[i].zip));
}
