import type { Pixels } from './channels';

/** Applies an EXIF orientation. From 5 on, rows become columns. */
export function upright(pixels: Pixels): Pixels {
  const { width, height, rgba, orientation = 1 } = pixels;
  if (!(orientation >= 2 && orientation <= 8)) return pixels;
  const [across, down] = orientation >= 5 ? [height, width] : [width, height];
  const [mirrored, flipped] = [[2, 3, 6, 7].includes(orientation), [3, 4, 7, 8].includes(orientation)];
  const [from, to] = [new Uint32Array(rgba.buffer), new Uint32Array(width * height)];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const [column, row] = [orientation >= 5 ? y : x, orientation >= 5 ? x : y];
      to[(flipped ? down - 1 - row : row) * across + (mirrored ? across - 1 - column : column)] = from[y * width + x];
    }
  }
  return { width: across, height: down, rgba: new Uint8ClampedArray(to.buffer) };
}
