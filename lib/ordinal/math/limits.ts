import { refuse, RungError } from './errors';
import type { Box } from './types';

const MEGABYTE = 1_000_000;

/** Input past one of these is refused before it is decoded or unpacked. */
export const LIMITS = {
  picturePixels: 120_000_000,
  /** The most pixels across a picture, and down it. */
  pictureSide: 65_535,
  pictureBytes: 100 * MEGABYTE,
  samples: 100_000,
  /** The most pictures that a model is adapted to. */
  examples: 1_000,
  levels: 256,
  /** The most boxes in one picture. */
  boxes: 1_000,
  /** The most comparisons in a studio project. */
  comparisons: 50_000,
  tableBytes: 50 * MEGABYTE,
  modelBytes: 200 * MEGABYTE,
} as const;

export function megabytes(bytes: number): string {
  return `${Math.ceil(bytes / MEGABYTE).toLocaleString('en')} MB`;
}

export function tooLarge(name: string, limit: number = LIMITS.modelBytes): RungError {
  return new RungError('limit', `${name} is larger than the limit of ${megabytes(limit)}.`);
}

/** `things` is a plural, such as `samples`. */
export function checkCount(count: number, limit: number, things: string, way = 'Leave some out'): void {
  if (count <= limit) return;
  const [found, most] = [count, limit].map((number) => number.toLocaleString('en'));
  throw new RungError('limit', `There are ${found} ${things}, and the limit is ${most}. ${way}.`);
}

export function checkPictureBytes(size: number, name: string): void {
  if (size <= LIMITS.pictureBytes) return;
  const limit = megabytes(LIMITS.pictureBytes);
  throw new RungError('limit', `${name} is ${megabytes(size)}, and the limit for a picture is ${limit}.`);
}

/** A JPEG of no more pixels is always decoded in full. Scores depend on this number and the next, so neither may change. */
export const LARGE_PHOTO = 3_000_000;
/** A reduced picture keeps at least this many pixels for each of the input's, both ways. */
export const LEAST_OVERSAMPLING = 1.25;

export function checkSeed(seed: number | undefined): void {
  if (seed !== undefined && !Number.isFinite(seed)) refuse(`The seed is ${seed}. Choose a number.`);
}

export function checkRegion({ x, y, width, height }: Box, name: string): void {
  const inside = x >= 0 && y >= 0 && width > 0 && height > 0 && x + width <= 1.000001 && y + height <= 1.000001;
  if (!inside) refuse(`${name} must lie inside the picture, given as fractions from 0 to 1.`);
}
