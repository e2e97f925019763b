/** How a model's pictures are decoded, and the features of their items. Training and prediction share this. */
import type { Preprocessing } from '../files/manifest';
import type { Item } from '../finders/finder';
import { byRange, withPicture, type Decoding, type Enough } from '../images/decode';
import type { PixelSource } from '../images/loops';
import { mirror, toBatch, warp, type Raster } from '../images/raster';
import { refusesPicture } from '../math/errors';
import { LEAST_OVERSAMPLING } from '../math/limits';
import { midway } from '../math/numbers';
import type { Sample, Size } from '../math/types';
import type { Extractor } from '../models/extractor';

/** How a model's pictures are read. */
export function decodingFor(preprocessing: Preprocessing): Decoding {
  const { valueRange } = preprocessing;
  return { reduced: enoughFor(preprocessing), range: valueRange === 'own' ? undefined : byRange(valueRange) };
}

function enoughFor({ decoding, region, width, height }: Preprocessing): Enough | undefined {
  if (decoding === 'full') return undefined;
  return (size) =>
    size.width * (region?.width ?? 1) >= LEAST_OVERSAMPLING * width &&
    size.height * (region?.height ?? 1) >= LEAST_OVERSAMPLING * height;
}

export interface ItemReading {
  readonly itemsIn: (source: PixelSource) => Item[] | Promise<Item[]>;
  /** The size at which they will be cut. */
  readonly input: Size;
  /** Holds the photo itself open while `use` runs. */
  readonly withPhoto: <T>(use: (source: PixelSource) => Promise<T>) => Promise<T>;
}

/** Reads a picture's items from its small copy if each has pixels enough there, and else from the photo. */
export async function withItems<T>(
  { copy, name }: Pick<Sample, 'copy' | 'name'>,
  { itemsIn, input, withPhoto }: ItemReading,
  use: (items: Item[], source: PixelSource) => T | Promise<T>,
): Promise<T> {
  const isSharp = ({ place: { a, b, c, d } }: Item): boolean =>
    Math.min(Math.hypot(a, b) / input.width, Math.hypot(c, d) / input.height) >= LEAST_OVERSAMPLING;
  async function readCopy(source: PixelSource): Promise<{ result: T } | undefined> {
    const items = await itemsIn(source);
    return items.every(isSharp) ? { result: await use(items, source) } : undefined;
  }
  try {
    const read = copy && (await withPicture(copy, name, readCopy));
    if (read) return read.result;
  } catch (error) {
    // The photo itself may show a face that is too small to find on the copy.
    if (!refusesPicture(error)) throw error;
  }
  return withPhoto(async (source) => use(await itemsIn(source), source));
}

/**
 * A part's own input, from the model's. Bilinear sampling needs no wider filter, as a part is never less than half the
 * size, and every export format has it.
 */
export function partView(input: Raster, { width, height }: Size): Raster {
  if (width === input.width && height === input.height) return input;
  const toInput = { a: input.width / width, b: 0, c: 0, d: input.height / height, x: 0, y: 0 };
  return warp(input, toInput, { width, height }, 'edge');
}

/** For each raster its features, and those of the `side` that it shows. They are the same unless it is `mirrored`. */
export async function sidedFeaturesOf(
  network: Extractor,
  rasters: readonly Raster[],
  mirrored: boolean,
): Promise<Record<'features' | 'side', Float32Array>[]> {
  const all = await network.features(toBatch(mirrored ? [...rasters, ...rasters.map(mirror)] : rasters));
  const length = all.length / rasters.length / (mirrored ? 2 : 1);
  const vector = (index: number): Float32Array => all.slice(index * length, (index + 1) * length);
  return rasters.map((_, index) => {
    const side = vector(index);
    return { side, features: mirrored ? midway(side, vector(rasters.length + index)) : side };
  });
}

export async function featuresOf(...given: Parameters<typeof sidedFeaturesOf>): Promise<Float32Array[]> {
  return (await sidedFeaturesOf(...given)).map(({ features }) => features);
}
