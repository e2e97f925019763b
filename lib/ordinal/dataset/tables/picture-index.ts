/** Finds the picture that a table's cell means. */
import type { Sample } from '../../math/types';
import { addTo, distinct, tiedForBest, sharedStart } from '../../math/lists';
import { innerPath, partsOf, PICTURE_ENDING, type Location } from '../paths/path';
import { splitsOf } from '../paths/splits';
import { defuse } from '../../files/formulas';

export interface Match {
  /** More than one where the reference does not tell them apart. */
  pictures: number[];
  /** Higher for a more exact reference, and for a table nearer to the picture. */
  rank: number;
  /** The folders of the reference that the picture's path does not have. */
  strayFolders: string;
}

/** What else a row tells of its picture. */
export interface Hints {
  /** Texts that may name the picture's folder: the row's other cells and the table's own name. */
  readonly texts?: () => readonly string[];
  readonly split?: Sample['split'];
}

/** Past this many pictures of one name, comparing each with the table would make reading quadratic. */
const MOST_OF_ONE_NAME = 200;
const DEEPEST = 8;

/** A zip counts as a folder. Every kind of space counts alike: macOS puts a narrow one in the names of screenshots.
 * Spaces around a name do not count, since a table's cells lose theirs. */
function fold(path: string): string[] {
  return partsOf(
    path
      .normalize('NFC')
      .toLowerCase()
      .replace(/\s/g, ' ')
      .replace(/\.zip(?=[\\/])/g, ''),
  )
    .map((part) => part.trim())
    .filter((part) => part !== '..');
}

/** From the name itself to its loosest form: without the ending, then without the zeros that spreadsheets drop. */
const FORMS: ((name: string) => string)[] = [
  (name) => name,
  (name) => name.replace(PICTURE_ENDING, ''),
  (name) => name.replace(PICTURE_ENDING, '').replace(/^0*(\d{1,30})(\.0)?$/, '$1'),
];

/** The form that finds a name within a longer one. */
const WITHIN = FORMS.length;

/** What a name could have been before a tool put words in front or behind: `face.11.a_1` has `a_1` and `face.11`. */
function shorterNames(name: string): string[] {
  const stem = name.replace(PICTURE_ENDING, '');
  const cuts = [...stem.matchAll(/[._ -]/g)].slice(0, 2 * DEEPEST).map(({ index }) => index);
  return distinct(cuts.flatMap((at) => [stem.slice(at + 1), stem.slice(0, at)]));
}

/**
 * The reference as read, then with the apostrophes that reading took for guards against formulas, then as an address,
 * then without the prefix that Label Studio gives to uploads.
 */
function spellings(reference: string): string[] {
  const guarded = defuse(reference);
  const written = guarded === reference ? [reference] : [reference, guarded];
  if (!/[?%]|[\da-f]{8}-/.test(reference)) return written;
  let path = reference.replace(/^.*\?d=/, '').replace(/\?.*/, '');
  try {
    path = decodeURIComponent(path);
  } catch {
    // A percent sign that escapes nothing is part of the name.
  }
  return [...written, path, path.replace(/(^|\/)[\da-f]{8}-(?=[^/]*$)/, '$1')];
}

export class PictureIndex {
  /** For each form of the name, the pictures by every tail of their paths. */
  private readonly tails: Map<string, number[]>[] = [];
  private readonly paths: string[][];
  private readonly folders: Set<string>;
  private readonly splits: Sample['split'][];
  private readonly splitsInUse: Set<Sample['split']>;
  /** The one whose rows are being looked up. */
  private table?: { path: string; home: string[] };

  /** A `loose` index also finds a name within a longer one. */
  constructor(
    private readonly pictures: readonly Location[],
    private readonly loose = false,
  ) {
    this.splits = splitsOf(pictures);
    this.splitsInUse = new Set(this.splits);
    this.paths = pictures.map(({ path }) => fold(path));
    this.folders = new Set(this.paths.flatMap((parts) => parts.slice(-2, -1)));
  }

  find(reference: string, table: Location, { texts = () => [], split }: Hints = {}): Match | undefined {
    if (reference === '' || reference.length > 2000) return undefined;
    if (this.table?.path !== table.path) this.table = { path: table.path, home: fold(table.path) };
    const { home } = this.table;
    const written = spellings(reference).map((spelling) => {
      const parts = fold(spelling);
      return { spelling, last: parts.pop() ?? '', parts };
    });
    for (let form = 0; form < FORMS.length + Number(this.loose); form++) {
      for (const { spelling, last, parts } of written) {
        const name = FORMS[form === WITHIN ? 1 : form](last);
        if (!this.tailsOf(form).has(name)) continue;
        // `007.jpg` was not shortened by a spreadsheet, so it is not `7.jpg`.
        if (form === 2 && !/^\d+(\.0)?$/.test(spelling)) continue;
        // A bare number or word may be a label, and be part of many names by chance.
        if (form === WITHIN && !PICTURE_ENDING.test(spelling) && !/\d\D*\p{L}|\p{L}.*\d|\d{4}/u.test(name)) continue;
        const at = (folders: string[]): number[] | undefined => this.tailsOf(form).get([...folders, name].join('/'));
        let depth = 0;
        while (depth < parts.length && at(parts.slice(-depth - 1))) depth++;
        // The reference names one of the pictures' folders, and the file is not in it.
        if (depth === 0 && this.folders.has(parts.at(-1) ?? '')) continue;
        const known = parts.slice(parts.length - depth);
        const named = depth === 0 ? this.inSplit(at(known) ?? [], split) : (at(known) ?? []);
        if (named.length === 0) return undefined;
        const hinted = (): number[][] =>
          texts().map((text) =>
            form === WITHIN ? this.withWord(named, name, text) : (at([...fold(text), ...known]) ?? []),
          );
        const pictures = this.narrow(named, spelling, home, known.length, hinted);
        const nearness = sharedStart([home, this.paths[pictures[0]]]);
        const strayFolders = parts.slice(0, parts.length - depth).join('/');
        return { pictures, rank: (WITHIN - form) * 10_000 + nearness * 100 + depth, strayFolders };
      }
    }
    return undefined;
  }

  /** A row of the test table is about no picture in the training folder, where there is a test folder too. */
  private inSplit(all: number[], split: Sample['split']): number[] {
    if (!split || !this.splitsInUse.has(split) || all.length > MOST_OF_ONE_NAME) return all;
    return all.filter((i) => (this.splits[i] ?? split) === split);
  }

  /** The pictures whose names have the word beside `name`, as `face.11.a_1.jpg` has the id 11. */
  private withWord(all: number[], name: string, word: string): number[] {
    const added = (i: number): string[] => (this.paths[i].at(-1) ?? '').replace(name, '').split(/[._ -]/);
    return all.length > MOST_OF_ONE_NAME ? [] : all.filter((i) => added(i).includes(word.toLowerCase()));
  }

  private narrow(all: number[], reference: string, home: string[], depth: number, hinted: () => number[][]): number[] {
    if (all.length === 1) return all;
    const lists = hinted().filter((list) => list.length > 0 && list.length < all.length);
    let left = all;
    if (all.length > MOST_OF_ONE_NAME) left = lists.find((list) => list.length <= MOST_OF_ONE_NAME) ?? all;
    if (left.length > MOST_OF_ONE_NAME) return left;
    const written = partsOf(reference).at(-1) ?? '';
    const tests: ((i: number) => number | boolean)[] = [
      (i) => sharedStart([home.slice(0, -1), this.paths[i]]),
      (i) => this.paths[i].length === home.length + depth && sharedStart([home, this.paths[i]]) === home.length - 1,
      (i) => lists.some((list) => list.length <= MOST_OF_ONE_NAME && list.includes(i)),
      (i) => partsOf(innerPath(this.pictures[i])).at(-1)?.trim().startsWith(written) ?? false,
    ];
    return tests.reduce((found, test) => tiedForBest(found, (i) => Number(test(i))), left);
  }

  private tailsOf(form: number): Map<string, number[]> {
    if (this.tails[form]) return this.tails[form];
    const tails = new Map<string, number[]>();
    this.paths.forEach((parts, i) => {
      const name = parts[parts.length - 1] ?? '';
      for (let tail of form === WITHIN ? shorterNames(name) : [FORMS[form](name)]) {
        addTo(tails, tail, i);
        for (const folder of parts.slice(-DEEPEST, -1).reverse()) addTo(tails, (tail = `${folder}/${tail}`), i);
      }
    });
    return (this.tails[form] = tails);
  }
}
