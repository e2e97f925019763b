/** Follows a face that has only slid a little, by Lucas and Kanade's method, at a hundredth of the detector's cost. */
import type { PixelSource } from '../../images/loops';
import { clamp, dot, mean } from '../../math/numbers';
import type { Box } from '../../math/types';

/** A patch is a box in this many cells a side, each the mean of a few pixels. */
const CELLS = 20;
const SAMPLES = 3;
const ROUNDS = 4;
/** A patch is the same one if what a slide leaves unexplained is under this share of its variance. */
const UNEXPLAINED = 0.06;
/** Two patches of one face correlate by more than this, unless it has turned far. */
const ALIKE = 0.7;

/** The brightness of each cell, less their mean. */
function cellsOf(source: PixelSource, { x, y, width, height }: Box): Float32Array {
  const cells = new Float32Array(CELLS * CELLS);
  const side = CELLS * SAMPLES;
  for (let down = 0; down < side; down++) {
    const row = source.row(clamp(Math.floor(y + ((down + 0.5) * height) / side), 0, source.height - 1));
    const start = CELLS * Math.floor(down / SAMPLES);
    for (let across = 0; across < side; across++) {
      const at = 4 * clamp(Math.floor(x + ((across + 0.5) * width) / side), 0, source.width - 1);
      cells[start + Math.floor(across / SAMPLES)] += row[at] + row[at + 1] + row[at + 2];
    }
  }
  const centre = mean(cells);
  return cells.map((value) => value - centre);
}

export class Patch {
  private readonly cells: Float32Array;
  /** How the cells change as the box moves by one cell, across and down. */
  private readonly slopes: Float32Array[];
  private shift = { x: 0, y: 0 };

  constructor(
    source: PixelSource,
    private readonly box: Box,
  ) {
    const cells = (this.cells = cellsOf(source, box));
    const isInner = (i: number): boolean => [i % CELLS, Math.floor(i / CELLS)].every((at) => at > 0 && at < CELLS - 1);
    this.slopes = [1, CELLS].map((step) =>
      cells.map((_, i) => (isInner(i) ? (cells[i + step] - cells[i - step]) / 2 : 0)),
    );
  }

  /** Whether both could show one face a moment apart. */
  resembles({ cells }: Patch): boolean {
    return dot(cells, this.cells) > ALIKE * Math.sqrt(dot(cells, cells) * dot(this.cells, this.cells));
  }

  /** How far the patch has slid since it was last found, in pixels. Nothing, if it has changed or gone. */
  slide(source: PixelSource): { x: number; y: number } | undefined {
    const { box, cells, slopes, shift: last } = this;
    const [across, down] = slopes;
    const a = dot(across, across);
    const b = dot(across, down);
    const d = dot(down, down);
    const determinant = a * d - b * b;
    if (!(determinant > 0)) return undefined;
    const differenceAt = ({ x, y }: typeof last): Float32Array =>
      cellsOf(source, { ...box, x: box.x + x, y: box.y + y }).map((value, i) => value - cells[i]);

    let shift = last;
    let difference = differenceAt(last);
    for (let round = 0; round < ROUNDS; round++) {
      const u = dot(across, difference);
      const v = dot(down, difference);
      shift = {
        x: shift.x - ((d * u - b * v) / determinant) * (box.width / CELLS),
        y: shift.y - ((a * v - b * u) / determinant) * (box.height / CELLS),
      };
      difference = differenceAt(shift);
    }
    if (!(dot(difference, difference) < UNEXPLAINED * dot(cells, cells))) return undefined;
    this.shift = shift;
    return { x: shift.x - last.x, y: shift.y - last.y };
  }
}
