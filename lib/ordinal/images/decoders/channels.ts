/** Raw channel values to 8-bit RGBA. */
import type { ValueRange } from '../../math/types';

export interface Pixels {
  width: number;
  height: number;
  rgba: Uint8ClampedArray<ArrayBuffer>;
  /** As in EXIF, from 1 to 8. */
  orientation?: number;
  /** The ICC profile that its colours are in. Without one, they are sRGB. */
  profile?: Uint8Array;
}

export interface Channels {
  /** Pixel by pixel. */
  values: ArrayLike<number>;
  /** Values in a pixel. */
  count: number;
  /** How many of them are colour: 1 for grey and 3 for RGB. */
  colours: number;
  /** The value of an opaque pixel's alpha, which follows its colour. Undefined where there is none. */
  opaque?: number;
}

/** The lowest and the highest colour value, and whether all are 8-bit values spread over 16 bits. */
function extentOf({ values, count, colours }: Channels): { low: number; high: number; spread: boolean } {
  let low = Infinity;
  let high = -Infinity;
  let spread = true;
  for (let pixel = 0; pixel < values.length; pixel += count) {
    for (let at = pixel; at < pixel + colours; at++) {
      const value = values[at];
      if (value < low) low = value;
      if (value > high) high = value;
      spread &&= value % 257 === 0;
    }
  }
  return { low, high, spread };
}

/** What the values of a picture with more than 8 bits say of its black and its white, which its file does not state. */
export interface Depth {
  /** The picture's own likeliest range. */
  readonly range: ValueRange;
  /** `sure`: it can have no other. `full`: it uses the whole of its 16 bits. `partial`: it may be dark, or have fewer. */
  readonly kind: 'sure' | 'full' | 'partial';
  readonly lowest: number;
  readonly highest: number;
}

/** Gives the range to read a picture by. */
export type ChooseRange = (depth: Depth) => ValueRange;

export const FULL_WHITE = 65_535;

/** X-ray machines and microscopes put 10, 12 or 14 bits in 16. Signed and floating-point data has no fixed range. */
export function depthOf(channels: Channels, type: 'unsigned' | 'signed' | 'float'): Depth {
  const { low, high, spread } = extentOf(channels);
  const extent = { lowest: low, highest: high };
  if (type === 'float' && low >= 0 && high <= 1) return { ...extent, range: [0, 1], kind: 'sure' };
  if (type !== 'unsigned') return { ...extent, range: [low, high], kind: 'partial' };
  if (spread) return { ...extent, range: [0, FULL_WHITE], kind: 'sure' };
  // A colour photo that stays under a quarter of white is more likely dark than 14-bit.
  const bits = (channels.colours === 1 ? [8, 10, 12, 14] : [8, 10, 12]).find((each) => high < 2 ** each);
  return { ...extent, range: [0, 2 ** (bits ?? 16) - 1], kind: bits ? 'partial' : 'full' };
}

/** `black` may lie above `white`, for a negative. */
export function toRgba({ values, count, colours, opaque }: Channels, black: number, white: number): Pixels['rgba'] {
  const rgba = new Uint8ClampedArray((4 * values.length) / count);
  const gain = 255 / (white - black || 1);
  const step = colours === 1 ? 0 : 1;
  for (let from = 0, to = 0; to < rgba.length; from += count, to += 4) {
    for (let c = 0; c < 3; c++) rgba[to + c] = (values[from + c * step] - black) * gain;
    rgba[to + 3] = opaque ? (255 * values[from + colours]) / opaque : 255;
  }
  return rgba;
}
