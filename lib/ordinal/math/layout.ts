/** Where a picture is light and dark. Features are means over the picture, and so say nothing of that. */
import type { Size } from './types';
import { dot, mean, range } from './numbers';

const SIDE = 6;

/** The brightness of 6 × 6 cells of RGB bytes, centred and at a length of 1. A blank picture gives zeros. */
export function layoutOf({ width, height, data }: Size & { data: ArrayLike<number> }): Float32Array {
  const sums = new Float32Array(SIDE * SIDE);
  const counts = new Float32Array(SIDE * SIDE);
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

/** Where a cell of a square comes from, in each of EXIF's orientations from 1 to 8. */
const SOURCES = range(8).map((turn) =>
  range(SIDE * SIDE).map((cell) => {
    const orientation = turn + 1;
    const across = [2, 3, 6, 7].includes(orientation) ? SIDE - 1 - (cell % SIDE) : cell % SIDE;
    const down = [3, 4, 7, 8].includes(orientation) ? SIDE - 1 - Math.floor(cell / SIDE) : Math.floor(cell / SIDE);
    return orientation >= 5 ? across * SIDE + down : down * SIDE + across;
  }),
);

/** For each cell, the first of those whose places it can take. */
const ORBITS = range(SIDE * SIDE).map((cell) => Math.min(...SOURCES.map((sources) => sources[cell])));

/** The layout of the picture after an EXIF orientation is applied to it. */
export function turnedLayout(layout: Float32Array, orientation: number): Float32Array {
  return layout.map((_, cell) => layout[SOURCES[orientation - 1][cell]]);
}

/** A vector that is the same in all eight orientations: the cells that can take each other's places, sorted. */
export function inAnyOrientation(layout: Float32Array): Float32Array {
  const cells = range(layout.length).sort((a, b) => ORBITS[a] - ORBITS[b] || layout[a] - layout[b]);
  return Float32Array.from(cells, (cell) => layout[cell]);
}
