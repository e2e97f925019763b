import type { Size } from '../../math/types';
import type { Pixels } from './channels';

/** The size after an EXIF orientation. From 5 to 8, rows become columns. */
export function uprightSize({ width, height }: Size, orientation: number): Size {
  return orientation >= 5 && orientation <= 8 ? { width: height, height: width } : { width, height };
}

/** Applies an EXIF orientation. */
export function upright(pixels: Pixels): Pixels {
  const { width, height, rgba, profile, orientation = 1 } = pixels;
  if (!(orientation >= 2 && orientation <= 8)) return pixels;
  const { width: across, height: down } = uprightSize(pixels, orientation);
  const mirrored = [2, 3, 6, 7].includes(orientation);
  const flipped = [3, 4, 7, 8].includes(orientation);
  const from = new Uint32Array(rgba.buffer);
  const to = new Uint32Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const column = orientation >= 5 ? y : x;
      const row = orientation >= 5 ? x : y;
      to[(flipped ? down - 1 - row : row) * across + (mirrored ? across - 1 - column : column)] = from[y * width + x];
    }
  }
  return { width: across, height: down, rgba: new Uint8ClampedArray(to.buffer), profile };
}
