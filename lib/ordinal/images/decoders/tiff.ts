/** The first page of a TIFF. UTIF unpacks it, and the colours are worked out here. */
import UTIF from 'utif2';
import { readTiffTags, type TiffTags } from '../headers/tiff';
import { depthOf, toRgba, type ChooseRange, type Pixels } from './channels';
import { inflated } from './tiff-inflate';

type Page = TiffTags & { width: number; height: number; data: Uint8Array };

/** None, three kinds of fax, LZW, JPEG, Deflate under both its numbers, and PackBits. */
const COMPRESSIONS = [1, 2, 3, 4, 5, 7, 8, 32_946, 32_773];
const WHITE_IS_ZERO = 0;
const BLACK_IS_ZERO = 1;
const RGB = 2;
const PALETTE = 3;
const YCBCR = 6;
const UNSIGNED = 1;
const SIGNED = 2;
const FLOAT = 3;
const MOST_BYTES = 1_000_000_000;

function first(values: number[] | undefined, otherwise: number): number {
  return values?.[0] ?? otherwise;
}

/** UTIF answers what it does not know with a blank picture, so that is refused here. */
function checkSupported(tags: TiffTags): void {
  const bits = first(tags.t258, 1);
  const count = first(tags.t277, 1);
  const compression = first(tags.t259, 1);
  const width = first(tags.t256, 0);
  const height = first(tags.t257, 0);
  const colour = first(tags.t262, BLACK_IS_ZERO);
  if (!COMPRESSIONS.includes(compression)) throw new Error(`its compression, number ${compression}, is not supported`);
  if (![WHITE_IS_ZERO, BLACK_IS_ZERO, RGB, PALETTE].includes(colour) && !(colour === YCBCR && compression === 7)) {
    throw new Error(`its colour space, number ${colour}, is not supported`);
  }
  const depths = first(tags.t339, UNSIGNED) === FLOAT ? [32] : [1, 2, 4, 8, 16];
  if (
    !depths.includes(bits) ||
    (bits < 8 && count > 1) ||
    count < 1 ||
    count > 8 ||
    first(tags.t317, 1) > (bits > 16 ? 1 : 2)
  ) {
    throw new Error(`its way of storing ${count} × ${bits} bits a pixel is not supported`);
  }
  const across = first(tags.t322, width);
  const down = first(tags.t323, Math.min(first(tags.t278, height), height));
  const pieces = Math.ceil(width / across) * Math.ceil(height / down);
  const planes = first(tags.t284, 1) === 2 ? count : 1;
  const fits =
    (tags.t324 ?? tags.t273)?.length === pieces * planes && (pieces * across * down * count * bits) / 8 <= MOST_BYTES;
  if (!fits) throw new Error('its strips or tiles do not match its size');
}

function unpack(buffer: ArrayBuffer, tags: TiffTags): Page {
  const plain = inflated(buffer, tags);
  const page = { ...plain.tags } as Page;
  UTIF.decodeImage(plain.buffer, page as UTIF.IFD);
  return page;
}

/** UTIF leaves 16-bit values little-endian, and wider ones as the file has them. */
function valuesOf({ data, t258, t339 }: Page, length: number, little: boolean): ArrayLike<number> {
  const bits = first(t258, 1);
  const signed = first(t339, UNSIGNED) === SIGNED;
  if (bits === 8) return new (signed ? Int8Array : Uint8Array)(data.buffer as ArrayBuffer, 0, length);
  if (bits === 16) return new (signed ? Int16Array : Uint16Array)(data.buffer as ArrayBuffer, 0, length);
  const view = new DataView(data.buffer);
  return new Float32Array(length).map((_, i) => view.getFloat32(4 * i, little));
}

/** A planar file is one grey picture for each channel. */
function planarValues(buffer: ArrayBuffer, tags: TiffTags, area: number, little: boolean): Float32Array {
  const count = first(tags.t277, 1);
  const values = new Float32Array(area * count);
  for (let c = 0; c < count; c++) {
    const own = (list?: number[]): number[] | undefined =>
      list?.slice((c * list.length) / count, ((c + 1) * list.length) / count);
    const pieces = { t273: own(tags.t273), t279: own(tags.t279), t324: own(tags.t324), t325: own(tags.t325) };
    const plane = valuesOf(unpack(buffer, { ...tags, ...pieces, t277: [1], t284: [1] }), area, little);
    for (let i = 0; i < area; i++) values[i * count + c] = plane[i];
  }
  return values;
}

/** Palettes, and greys of fewer than 8 bits, which are looked up in a palette of their own. */
function fromPalette(page: Page): Pixels['rgba'] {
  const size = 2 ** first(page.t258, 1);
  const grey = (i: number): number =>
    (65_535 * (first(page.t262, 0) === WHITE_IS_ZERO ? size - 1 - i : i)) / (size - 1);
  const palette = page.t320 ?? Array.from({ length: 3 * size }, (_, i) => grey(i % size));
  return new Uint8ClampedArray(
    UTIF.toRGBA8({ ...page, t262: [PALETTE], t320: palette } as UTIF.IFD).buffer as ArrayBuffer,
  );
}

export async function decodeTiff(blob: Blob, choose: ChooseRange): Promise<Pixels> {
  const buffer = await blob.arrayBuffer();
  const tags = readTiffTags(new Uint8Array(buffer));
  checkSupported(tags);
  const width = first(tags.t256, 0);
  const height = first(tags.t257, 0);
  const bits = first(tags.t258, 1);
  const count = first(tags.t277, 1);
  const colour = first(tags.t262, count < 3 ? BLACK_IS_ZERO : RGB);
  const format = first(tags.t339, UNSIGNED);
  const shape = { width, height, orientation: tags.t274?.[0], profile: tags.t34675 && Uint8Array.from(tags.t34675) };
  if (colour === PALETTE || bits < 8) return { ...shape, rgba: fromPalette(unpack(buffer, tags)) };

  const little = new Uint8Array(buffer)[0] === 0x49;
  const values =
    first(tags.t284, 1) === 2 && count > 1
      ? planarValues(buffer, tags, width * height, little)
      : valuesOf(unpack(buffer, tags), width * height * count, little);
  const colours = colour <= BLACK_IS_ZERO ? 1 : 3;
  if (colours > count) throw new Error('it has fewer channels than its colour space needs');
  const hasAlpha = count > colours && first(tags.t338, 2) > 0;
  const channels = { values, count, colours, opaque: hasAlpha ? (format === FLOAT ? 1 : 2 ** bits - 1) : undefined };
  const type = format === FLOAT ? 'float' : format === SIGNED ? 'signed' : 'unsigned';
  const [black, white] = bits > 8 ? choose(depthOf(channels, type)) : type === 'signed' ? [-128, 127] : [0, 255];
  return { ...shape, rgba: colour === WHITE_IS_ZERO ? toRgba(channels, white, black) : toRgba(channels, black, white) };
}
