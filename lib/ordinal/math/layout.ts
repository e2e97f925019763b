/** Where a picture is light and dark. Features are means over the picture, and so say nothing of that. */
import type { Size } from './types';
import { dot, mean } from './numbers';

const SIDE = 6;

/** The brightness of 6 × 6 cells of RGB bytes, centred and at a length of 1. A blank picture gives zeros. */
export function layoutOf({ width, height, data }: Size & { data: ArrayLike<number> }): Float32Array {
  const [sums, counts] = [new Float32Array(SIDE * SIDE), new Float32Array(SIDE * SIDE)];
  for (let y = 0, at = 0; y < height; y++) {
    const row = SIDE * Math.floor(((y + 0.5) * SIDE) / height);
    for (let x = 0; x < width; x++, at += 3) {
      const cell = row + Math.floor(((x + 0.5) * SIDE) / width);
      sums[cell] += data[at] + data[at + 1] + data[at + 2];
      counts[cell]++;
    }
  }
  const cells = sums.map((total, cell) => total / counts[cell]);
  const centre = mean(cells);
  const centred = cells.map((value) => value - centre);
  const length = Math.sqrt(dot(centred, centred));
  return centred.map((value) => (length > 0 ? value / length : 0));
}

/** The correlation of two layouts, with one of them mirrored if that fits better. */
export function likeness(a: Float32Array, b: Float32Array): number {
  const mirrored = b.map((_, cell) => b[cell + SIDE - 1 - 2 * (cell % SIDE)]);
  return Math.max(dot(a, b), dot(a, mirrored));
}
