/** The numeric tags of a TIFF's first page. The decoder's own reader trusts counts and follows loops, so it is not used. */

/** By number: `t256` is the width. */
export type TiffTags = Record<`t${number}`, number[] | undefined>;

/** The sizes, the layout of the data, the colours and their profile, the orientation, an embedded JPEG's tables and the marks of a raw file. */
const WANTED = new Set([
  254, 256, 257, 258, 259, 262, 266, 273, 274, 277, 278, 279, 284, 292, 317, 320, 322, 323, 324, 325, 330, 338, 339,
  347, 34675, 50706,
]);
/** Bytes in a value of each whole-number type. */
const WIDTHS: Record<number, number | undefined> = { 1: 1, 3: 2, 4: 4, 7: 1, 13: 4, 16: 8 };
const MOST_VALUES = 1_000_000;
const PROFILE = 34_675;

/** Throws a RangeError where the file ends before its directory does. */
export function readTiffTags(bytes: Uint8Array): TiffTags {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const little = bytes[0] === 0x49;
  const read = (at: number, width: number): number => {
    if (width === 8) return Number(view.getBigUint64(at, little));
    if (width === 4) return view.getUint32(at, little);
    return width === 2 ? view.getUint16(at, little) : view.getUint8(at);
  };
  // BigTIFF has the same layout with wider fields.
  const [word, counter] = read(2, 2) === 43 ? [8, 8] : [4, 2];
  const directory = read(word, word);
  const tags: TiffTags = {};
  for (let i = 0; i < read(directory, counter); i++) {
    const entry = directory + counter + i * (4 + 2 * word);
    const tag = read(entry, 2);
    const width = WIDTHS[read(entry + 2, 2)];
    const count = read(entry + 4, word);
    if (!WANTED.has(tag) || tags[`t${tag}`] || !width) continue;
    if (count > MOST_VALUES && tag === PROFILE) continue;
    if (count > MOST_VALUES) throw new RangeError('a tag is longer than any picture needs');
    const start = width * count > word ? read(entry + 4 + word, word) : entry + 4 + word;
    tags[`t${tag}`] = Array.from({ length: count }, (_, k) => read(start + k * width, width));
  }
  return tags;
}

export function tiffSize(bytes: Uint8Array): { width: number; height: number } {
  const { t256, t257 } = readTiffTags(bytes);
  return { width: t256?.[0] ?? 0, height: t257?.[0] ?? 0 };
}

/** Every strip or tile lies inside the file. */
export function tiffFits(bytes: Uint8Array): boolean {
  const tags = readTiffTags(bytes);
  const [starts, lengths] = tags.t324 ? [tags.t324, tags.t325] : [tags.t273, tags.t279];
  return !!starts?.length && starts.every((start, i) => start + (lengths?.[i] ?? 1) <= bytes.length);
}
