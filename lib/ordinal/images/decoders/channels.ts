/** Raw channel values to 8-bit RGBA. */

export interface Pixels {
  width: number;
  height: number;
  rgba: Uint8ClampedArray<ArrayBuffer>;
  /** As in EXIF, from 1 to 8. */
  orientation?: number;
}

export interface Channels {
  /** Pixel by pixel. */
  values: ArrayLike<number>;
  /** Values in a pixel. */
  count: number;
  /** How many of them are colour: 1 for grey, 3 for RGB, 4 for CMYK. */
  colours: number;
  /** The value of an opaque pixel's alpha, which follows its colour. Undefined where there is none. */
  opaque?: number;
}

/** The lowest and the highest colour value, and whether all are 8-bit values spread over 16 bits. */
export function extentOf({ values, count, colours }: Channels): { low: number; high: number; spread: boolean } {
  let [low, high, spread] = [Infinity, -Infinity, true];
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

/**
 * The value of white in a 16-bit file. X-ray machines and microscopes put 10, 12 or 14 bits in one, and say nothing.
 * Whole depths, rather than each picture's own maximum, keep the brightness of one set's pictures comparable.
 */
export function whiteOf(channels: Channels): number {
  const { high, spread } = extentOf(channels);
  // A colour photo that stays under a quarter of white is more likely dark than 14-bit.
  const depths = channels.colours === 1 ? [8, 10, 12, 14] : [8, 10, 12];
  return 2 ** (depths.find((depth) => !spread && high < 2 ** depth) ?? 16) - 1;
}

/** `black` may lie above `white`, for a negative. In CMYK they are no ink and full ink. */
export function toRgba({ values, count, colours, opaque }: Channels, black: number, white: number): Pixels['rgba'] {
  const rgba = new Uint8ClampedArray((4 * values.length) / count);
  const gain = 255 / (white - black || 1);
  const step = colours === 1 ? 0 : 1;
  for (let from = 0, to = 0; to < rgba.length; from += count, to += 4) {
    for (let c = 0; c < 3; c++) {
      const value = (values[from + c * step] - black) * gain;
      rgba[to + c] = colours === 4 ? (255 - value) * (1 - values[from + 3] / white) : value;
    }
    rgba[to + 3] = opaque ? (255 * values[from + colours]) / opaque : 255;
  }
  return rgba;
}
