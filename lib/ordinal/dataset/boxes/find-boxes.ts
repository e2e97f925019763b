/** Picks out the files that hold boxes, and reads each in its format. */
import { RungError } from '../../math/errors';
import { distinct, sharedStart, tiedForBest } from '../../math/lists';
import type { Problem, Sample } from '../../math/types';
import type { Listing, TextFile } from '../listing';
import { fileNameOf, partsOf, withoutEnding } from '../paths/path';
import { splitNamed } from '../paths/splits';
import { settingsOf } from '../table-labels';
import { decodeText } from '../tables/encoding';
import { parseJsonText } from '../tables/json';
import { PictureIndex } from '../tables/picture-index';
import type { ReadSettings } from '../types';
import type { Annotation, BoxFile, Drawing } from './annotation';
import { readCoco } from './coco';
import { readLabelStudio } from './label-studio';
import { matchAnnotations } from './match';
import { readXml } from './xml';
import { CLASS_LIST, looksLikeYolo, readClassList, readYolo, type ClassList } from './yolo';

export interface FoundBoxes {
  drawings: Drawing[];
  /** The files that hold the boxes. */
  files: string[];
  problems: Problem[];
  order?: string[];
  /** Some YOLO files have no list of classes, so their labels are the classes' numbers. */
  lacksNames?: boolean;
}

interface Text extends TextFile {
  text: string;
}

/** What the tools write beside the boxes, and Rung has no use for. */
const COMPANION = /(^|\/)(readme[^/]*\.txt|labelmap\.txt|notes\.json|obj\.data|imagesets\/.*\.txt)$/i;

/** A search for a key goes first, so that no table of whole pictures is parsed twice. */
function readDocument({ path, text }: Text): BoxFile | undefined {
  if (/\.xml$/i.test(path)) return readXml(text, path);
  if (!/\.json$/i.test(path) || !/"(images|original_width|(rectangle|polygon)labels)"/.test(text)) return undefined;
  const { json } = parseJsonText(text, path);
  return readCoco(json, path) ?? readLabelStudio(json, path);
}

/** The list in the nearest folder, where a YAML file goes before a plain list. */
function listFor(path: string, lists: readonly ClassList[]): ClassList | undefined {
  const nearness = ({ file }: ClassList): number =>
    2 * sharedStart([partsOf(path), partsOf(file)]) + Number(/\.ya?ml$/i.test(file));
  return tiedForBest(lists, nearness)[0];
}

/** `train.txt` and `ImageSets/Main/val.txt` name a picture in each line. */
function splitsInLists(texts: readonly Text[], index: PictureIndex): Map<Text, [number, Sample['split']][]> {
  const lists = texts.flatMap((list) => {
    const split = /\.txt$/i.test(list.path) && splitNamed(withoutEnding(fileNameOf(list.path)));
    const lines = split ? list.text.split(/[\r\n]+/) : [];
    const pictures = lines.flatMap((line) => {
      const found = index.find(line.trim(), list)?.pictures;
      return found?.length === 1 ? found : [];
    });
    const splits = pictures.map((picture): [number, Sample['split']] => [picture, split || undefined]);
    return splits.length > 0 ? [[list, splits] as const] : [];
  });
  return new Map(lists);
}

async function textsOf({ tables, asides }: Listing, settings: ReadSettings): Promise<Text[]> {
  const texts: Text[] = [];
  for (const file of [...tables, ...asides]) {
    const { skip, boxes, encoding } = settingsOf(file.path, settings);
    const isList = CLASS_LIST.test(file.path);
    if ((skip && !isList) || boxes === false || !(isList || /\.(txt|json|xml)$/i.test(file.path))) continue;
    try {
      texts.push({ ...file, ...decodeText(new Uint8Array(await file.blob.arrayBuffer()), file.path, encoding) });
    } catch {
      // The reader of tables lists it as a problem.
    }
  }
  return texts;
}

/**
 * Nothing where no file holds a box: then all are left to the reader of tables. `used` has the files of boxes and those
 * that only come with them, of which none is a table, or a problem for being no picture.
 */
export async function findBoxes(
  listing: Listing,
  settings: ReadSettings,
): Promise<(FoundBoxes & { used: string[] }) | undefined> {
  const texts = await textsOf(listing, settings);
  if (texts.length === 0) return undefined;
  const index = new PictureIndex(listing.pictures);
  const problems: Problem[] = [];
  const read = new Map<Text, BoxFile>();
  const lists: ClassList[] = [];
  for (const file of texts) {
    try {
      const list = CLASS_LIST.test(file.path) ? await readClassList(file.text, file.path) : undefined;
      const document = readDocument(file);
      if (list) lists.push(list);
      if (document) read.set(file, document);
    } catch (error) {
      if (!(error instanceof RungError)) throw error;
      problems.push({ file: file.path, message: error.message });
    }
  }
  const unread = problems.map(({ file }) => file);

  const plain = texts.filter(({ path }) => /\.txt$/i.test(path) && !CLASS_LIST.test(path));
  const hasPicture = (file: Text): boolean => index.find(withoutEnding(fileNameOf(file.path)), file) !== undefined;
  const isYolo = plain.some((file) => looksLikeYolo(file.text) && hasPicture(file));
  const yolo = isYolo ? plain.filter((file) => looksLikeYolo(file.text) || hasPicture(file)) : [];
  for (const file of yolo) read.set(file, readYolo(file.text, file.path, listFor(file.path, lists)));
  const isDrawn = ({ shapes, crowded }: Annotation): boolean => crowded ?? shapes.length > 0;
  if (![...read.values()].some(({ annotations }) => annotations.some(isDrawn))) return undefined;

  const others = texts.filter((file) => !read.has(file));
  const splitLists = splitsInLists(others, index);
  const listed = new Map([...splitLists.values()].flat());
  const files = [...read.keys()];
  const matched = matchAnnotations(read, listing, index);
  const orders = distinct([...read.values()].map(({ order }) => JSON.stringify(order)));
  const companions = [...listing.tables, ...listing.asides].filter(({ path }) => COMPANION.test(path));
  return {
    drawings: matched.drawings.map((drawing) => ({ ...drawing, split: drawing.split ?? listed.get(drawing.picture) })),
    files: files.map(({ path }) => path),
    used: [
      ...[...files, ...splitLists.keys(), ...companions].map(({ path }) => path),
      ...unread,
      ...lists.map(({ file }) => file),
    ],
    problems: [...problems, ...matched.problems],
    order: orders.length === 1 ? read.get(files[0])?.order : undefined,
    lacksNames: isYolo && lists.length === 0,
  };
}
