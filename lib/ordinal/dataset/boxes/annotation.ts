/** What every format of boxes is read into. */
import type { Box, Sample, Size } from '../../math/types';
import type { SampleDetails } from '../types';

export interface Shape {
  label: string;
  /** NaN where the file has no number. */
  box: Box;
  /** It starts a sentence: "Line 3 of labels/a.txt". */
  where: string;
  /** What was there in place of a label. */
  fault?: string;
  columns?: Sample['columns'];
}

/** What one file says about one picture. With no shapes, the picture is background. */
export interface Annotation extends Pick<SampleDetails, 'subject' | 'split'> {
  /** What the picture may be called, the likeliest first. */
  names: string[];
  unit: 'pixels' | 'fractions';
  /** The picture's size as the file states it. */
  size?: Size;
  shapes: Shape[];
  /** Set where the boxes are past the limit, and were not read. */
  crowded?: boolean;
}

/** An annotation that has found its picture. */
export interface Drawing extends Omit<Annotation, 'names'> {
  file: string;
  picture: number;
}

export interface BoxFile {
  annotations: Annotation[];
  /** The levels from the lowest, as `exportBoxes` records them. */
  order?: string[];
}

export type Point = readonly [x: number, y: number];

/** The key under which an export records the order of its levels. A list of classes says nothing about it. */
export const ORDER_KEY = 'rung_order';

export function numberOf(value: unknown): number {
  return typeof value === 'number' || (typeof value === 'string' && value.trim() !== '') ? Number(value) : NaN;
}

export function textOf(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}

export function textsIn(value: unknown): string[] | undefined {
  return Array.isArray(value) ? value.map(textOf) : undefined;
}

/** Some tools write 0 for a size that they do not know. */
export function statedSize(across: unknown, down: unknown): Size | undefined {
  const size = { width: numberOf(across), height: numberOf(down) };
  return size.width > 0 && size.height > 0 ? size : undefined;
}

export function boxOf(values: readonly unknown[]): Box {
  const [x = NaN, y = NaN, width = NaN, height = NaN] = values.map(numberOf);
  return { x, y, width, height };
}

export function fromCentre({ x, y, width, height }: Box): Box {
  return { x: x - width / 2, y: y - height / 2, width, height };
}

/** The box around the points `x, y, x, y, …`: two corners, or a polygon. */
export function boxAround(coordinates: readonly unknown[]): Box {
  const least = [Infinity, Infinity];
  const most = [-Infinity, -Infinity];
  coordinates.map(numberOf).forEach((value, i) => {
    least[i % 2] = Math.min(least[i % 2], value);
    most[i % 2] = Math.max(most[i % 2], value);
  });
  return { x: least[0], y: least[1], width: most[0] - least[0], height: most[1] - least[1] };
}

export function cornersOf({ x, y, width, height }: Box): Point[] {
  return [x, x + width].flatMap((across) => [y, y + height].map((down): Point => [across, down]));
}

/** The box around a rectangle that is turned clockwise about `pivot`, or else about its centre. */
export function boxAroundTurned(box: Box, degrees: number, pivot?: Point): Box {
  if (!degrees) return box;
  const [px, py] = pivot ?? [box.x + box.width / 2, box.y + box.height / 2];
  const cos = Math.cos((degrees * Math.PI) / 180);
  const sin = Math.sin((degrees * Math.PI) / 180);
  return boxAround(
    cornersOf(box).flatMap(([x, y]) => [px + (x - px) * cos - (y - py) * sin, py + (x - px) * sin + (y - py) * cos]),
  );
}

export function scaled({ x, y, width, height }: Box, across: number, down: number): Box {
  return { x: x * across, y: y * down, width: width * across, height: height * down };
}
