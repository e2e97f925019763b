/** What a drag or a key makes of a box. Points and boxes are fractions of the picture. */
import { clamp, type Box } from '@/lib/ordinal/basics';

export type Point = Pick<Box, 'x' | 'y'>;

/** A key cannot make a side shorter than this. */
const LEAST_SIDE = 0.005;

export function between(one: Point, other: Point): Box {
  const [x, y] = [Math.min(one.x, other.x), Math.min(one.y, other.y)];
  return { x, y, width: Math.abs(one.x - other.x), height: Math.abs(one.y - other.y) };
}

/** Opposite corners are 0 and 3, and 1 and 2. */
export function cornersOf({ x, y, width, height }: Box): Point[] {
  return [y, y + height].flatMap((down) => [x, x + width].map((across) => ({ x: across, y: down })));
}

export function holds({ x, y, width, height }: Box, point: Point): boolean {
  return point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height;
}

export function moved(box: Box, by: Point): Box {
  return { ...box, x: clamp(box.x + by.x, 0, 1 - box.width), y: clamp(box.y + by.y, 0, 1 - box.height) };
}

export function resized(box: Box, by: Point): Box {
  const width = clamp(box.width + by.x, LEAST_SIDE, 1 - box.x);
  return { ...box, width, height: clamp(box.height + by.y, LEAST_SIDE, 1 - box.y) };
}
