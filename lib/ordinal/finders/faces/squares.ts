/** The squares of a picture that a detector is shown. */
import { range } from '../../math/numbers';
import type { Box, Size } from '../../math/types';
import { applyAffine, type Affine } from '../../images/raster';

/** From one tile to the next, at most, as a share of their side. */
export const TILE_STEP = 0.75;

function square(x: number, y: number, side: number): Affine {
  return { a: side, b: 0, c: 0, d: side, x, y };
}

/** About the box's middle, and `factor` times its longer side. */
export function squareOn({ x, y, width, height }: Box, factor: number): Affine {
  const side = factor * Math.max(width, height);
  return square(x + (width - side) / 2, y + (height - side) / 2, side);
}

export function whole({ width, height }: Size): Affine {
  return squareOn({ x: 0, y: 0, width, height }, 1);
}

export function tiles({ width, height }: Size, side: number): Affine[] {
  const starts = (length: number): number[] => {
    const gaps = Math.ceil((length - side) / (TILE_STEP * side));
    return gaps > 0 ? range(gaps + 1).map((i) => ((length - side) * i) / gaps) : [(length - side) / 2];
  };
  return starts(height).flatMap((y) => starts(width).map((x) => square(x, y, side)));
}

/** The same square on its side, upside down, and on its other side. */
export function turns(view: Affine): Affine[] {
  const turn = (from: Affine): Affine => {
    const [x, y] = applyAffine(from, 1, 0);
    return { a: from.b, b: -from.a, c: from.d, d: -from.c, x, y };
  };
  return [turn(view), turn(turn(view)), turn(turn(turn(view)))];
}
