/** The split that a cell, a folder, a table or a zip names. */
import type { Sample } from '../../math/types';
import { distinct, groupBy } from '../../math/lists';
import { wordsOf } from '../../text/typed';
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

/** What a folder's name says: its split, and the level that is left of it, as `ripe` is of `ripe_test`. */
export interface SplitFolder {
  readonly split: Split;
  readonly level?: string;
}

const SPLIT_AT_AN_END = new RegExp(`^${SPLIT}[ _.-]+|[ _.-]+${SPLIT}$`, 'i');

/**
 * By a folder's name. `eyes_train` is a split beside `eyes_test`, and so is `ripe_test` inside `test`. But
 * `train station` is none beside `test tube`.
 */
export function splitsOfFolders(pictures: readonly Location[]): Map<string, SplitFolder> {
  const chains = distinct(pictures.map(({ path }) => partsOf(path).slice(0, -1).join('/'))).map(partsOf);
  const names = distinct(chains.flat()).filter((name) => !/\.zip$/i.test(name));
  const found = names
    .map((name) => ({ name, ...splitWithin(name) }))
    .filter(({ name, split }) => split && !splitNamed(name));
  const paired = [...groupBy(found, ({ rest }) => rest).values()]
    .filter((group) => distinct(group.map(({ split }) => split)).length > 1)
    .flat();
  const outside = new Set(
    chains.flatMap((chain) => {
      const around = chain.map(splitNamed).findLast(Boolean);
      return chain.filter((name) => splitWithin(name).split !== around);
    }),
  );
  const marked = distinct([...paired, ...found.filter(({ name }) => !outside.has(name) && SPLIT_AT_AN_END.test(name))]);
  const areLevels = marked.length > paired.length || distinct(marked.map(({ rest }) => rest)).length > 1;
  return new Map<string, SplitFolder>([
    ...marked.map(
      ({ name, split }) => [name, { split, level: areLevels ? name.replace(SPLIT_AT_AN_END, '') : undefined }] as const,
    ),
    ...names.flatMap((name) => (splitNamed(name) ? [[name, { split: splitNamed(name) }] as const] : [])),
  ]);
}

/** Each picture's, by the innermost folder that names a split, or else by its zip. */
export function splitsOf(pictures: readonly Location[]): Split[] {
  const folders = splitsOfFolders(pictures);
  const zips = splitsOfFiles(pictures.map(({ zip }) => zip));
  const byFolder = pictures.map(
    ({ path }) =>
      folders.get(
        partsOf(path)
          .slice(0, -1)
          .findLast((name) => folders.has(name)) ?? '',
      )?.split,
  );
  // A folder named `test` around everything is someone trying things out, and would leave nothing to train on.
  const lone = distinct(byFolder).length === 1 && byFolder[0] !== 'train';
  return byFolder.map((split, i) => (lone ? undefined : split) ?? zips.get(pictures[i].zip));
}
