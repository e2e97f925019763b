/** From a box as a file has it to fractions of the upright picture. */
import { uprightSize } from '../../images/decoders/upright';
import type { Box, Size } from '../../math/types';
import type { Frame } from '../listing';
import { boxAround, cornersOf, type Annotation, type Point } from './annotation';

/** Where a point of the stored picture lies in the upright one, for the orientations that swap the sides. */
const QUARTER_TURNS: Record<number, (point: Point) => Point> = {
  5: ([x, y]) => [y, x],
  6: ([x, y]) => [1 - y, x],
  7: ([x, y]) => [1 - y, 1 - x],
  8: ([x, y]) => [y, 1 - x],
};
/** A box that reaches no further past the edge than this share of the picture was only rounded. */
const ROUNDING = 0.005;

/**
 * Which pixels an annotation was drawn on. Only a stated size that lies the other way than the upright picture shows
 * that they were not the upright ones. `unknown`: the picture was turned since, and does not say which way.
 */
export function drawnOn(stated: Size | undefined, frame: Frame): 'upright' | 'stored' | 'unknown' {
  const { width, height } = uprightSize(frame, frame.orientation);
  if (!stated || (stated.width - stated.height) * (width - height) >= 0) return 'upright';
  return frame.orientation in QUARTER_TURNS ? 'stored' : 'unknown';
}

function inFractions({ x, y, width, height }: Box, { width: across, height: down }: Size): Box {
  return { x: x / across, y: y / down, width: width / across, height: height / down };
}

function clip(start: number, length: number): [start: number, length: number] {
  if (start >= 0 && start + length <= 1) return [start, length];
  return [Math.max(0, start), Math.min(1, start + length) - Math.max(0, start)];
}

/** `fault` ends the sentence "Line 3 of a.txt gives a.jpg …". */
export function regionOf(
  drawn: Box,
  { unit, size }: Pick<Annotation, 'unit' | 'size'>,
  frame: Frame,
): { region: Box; wasClipped: boolean } | { fault: string } {
  if (!Object.values(drawn).every(Number.isFinite)) return { fault: 'a box that lacks one of its four numbers' };
  if (drawn.width <= 0 || drawn.height <= 0) return { fault: 'a box with no area' };
  // A stated size also mends the boxes of a picture that was scaled since.
  const own = unit === 'pixels' ? inFractions(drawn, size ?? uprightSize(frame, frame.orientation)) : drawn;
  const box =
    drawnOn(size, frame) === 'stored' ? boxAround(cornersOf(own).flatMap(QUARTER_TURNS[frame.orientation])) : own;
  const [x, width] = clip(box.x, box.width);
  const [y, height] = clip(box.y, box.height);
  if (width <= 0 || height <= 0) return { fault: 'a box that lies outside the picture' };
  return { region: { x, y, width, height }, wasClipped: Math.max(box.width - width, box.height - height) > ROUNDING };
}
