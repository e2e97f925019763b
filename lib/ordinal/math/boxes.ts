/** Boxes, and how found ones are matched to true ones. */
import type { Box, Size } from './types';

/** A found box is a true one's where they overlap by at least this. */
const MATCH = 0.5;

/** All of a picture, in fractions. */
export const WHOLE: Box = { x: 0, y: 0, width: 1, height: 1 };

export function areaOf({ width, height }: Size): number {
  return width * height;
}

export function sharedArea(one: Box, other: Box): number {
  const across = Math.min(one.x + one.width, other.x + other.width) - Math.max(one.x, other.x);
  const down = Math.min(one.y + one.height, other.y + other.height) - Math.max(one.y, other.y);
  return Math.max(0, across) * Math.max(0, down);
}

/** The area in both, over the area in either. */
export function overlapOf(one: Box, other: Box): number {
  const shared = sharedArea(one, other);
  return shared / (areaOf(one) + areaOf(other) - shared);
}

export function scaledBox({ x, y, width, height }: Box, by: Size): Box {
  return { x: x * by.width, y: y * by.height, width: width * by.width, height: height * by.height };
}

/** From pixels to fractions of a picture. */
export function fractionsOf(box: Box, { width, height }: Size): Box {
  return scaledBox(box, { width: 1 / width, height: 1 / height });
}

/** The part of a box of fractions that lies in the picture. */
export function clipped({ x, y, width, height }: Box): Box {
  const [left, top] = [Math.max(0, x), Math.max(0, y)];
  return { x: left, y: top, width: Math.min(1, x + width) - left, height: Math.min(1, y + height) - top };
}

/** For each found box, the place of its true one, or −1. The pairs that overlap most are matched first. */
export function matchBoxes(found: readonly Box[], truths: readonly Box[], least = MATCH): number[] {
  const pairs = found
    .flatMap((box, i) => truths.map((truth, k) => ({ i, k, overlap: overlapOf(box, truth) })))
    .filter(({ overlap }) => overlap >= least)
    .sort((a, b) => b.overlap - a.overlap);
  const matches = found.map(() => -1);
  const taken = new Set<number>();
  for (const { i, k } of pairs) if (matches[i] < 0 && !taken.has(k)) taken.add((matches[i] = k));
  return matches;
}

/** Without whatever else the caller's object holds. */
export function boxAlone({ x, y, width, height }: Box): Box {
  return { x, y, width, height };
}
