/** A run's pictures as the network sees them. */
import type { Preprocessing } from '../files/manifest';
import { regionItem, type Finder } from '../finders/finder';
import { withPicture, type Enough } from '../images/decode';
import type { Depth } from '../images/decoders/channels';
import { isDeep } from '../images/headers/deep';
import type { Raster } from '../images/raster';
import { readUprightSize } from '../images/shape';
import { decodingFor, withItems } from '../inference/view';
import { refusesPicture, type RungError } from '../math/errors';
import { layoutOf } from '../math/layout';
import { clamp, quantile, sameSize } from '../math/numbers';
import type { Box, Sample, Size, ValueRange } from '../math/types';
import { FeatureCache } from './feature-cache';

const SHAPE_SAMPLES = 15;
const MAX_ASPECT = 3;
const SIDE_STEP = 16;
const MEMORY_BYTES = 120_000_000;

/** The `hash` of a box names its region too, and `picture` is then that of its file. */
export type HashedSample = Sample & { hash: string; picture?: string };

/** A refusal of one picture is a value, and any other error is thrown on. */
export function asRefusal(error: unknown): RungError {
  if (refusesPicture(error)) return error;
  throw error;
}

/** The shape with the pictures' usual aspect ratio, and about the area of a square of `inputSize`. */
export function inputShape(aspects: readonly number[], inputSize: number): Size {
  const stretch = Math.sqrt(clamp(aspects.length > 0 ? quantile(aspects, 0.5) : 1, 1 / MAX_ASPECT, MAX_ASPECT));
  const side = (length: number): number => SIDE_STEP * Math.max(2, Math.round(length / SIDE_STEP));
  return { width: side(inputSize * stretch), height: side(inputSize / stretch) };
}

/** The first samples in this order are a random draw, which adding more samples seldom changes. */
export function inHashOrder<T extends { hash: string }>(samples: readonly T[]): T[] {
  return samples.toSorted((a, b) => (a.hash < b.hash ? -1 : 1));
}

/** The aspect ratios of a few of the pictures, or of their regions. */
export async function aspectsOf(samples: readonly HashedSample[], shared?: Box): Promise<number[]> {
  const aspects: number[] = [];
  for (const { image, name, region = shared } of inHashOrder(samples).slice(0, SHAPE_SAMPLES)) {
    const size = await readUprightSize(image, name).catch(asRefusal);
    if ('width' in size) aspects.push(((size.width / size.height) * (region?.width ?? 1)) / (region?.height ?? 1));
  }
  return aspects;
}

/** The pictures that set the range. One that lies far outside it is refused later. */
const RANGE_SAMPLES = 200;
const SHALLOW_ENDING = /\.(jpe?g|webp|avif|hei[cf]|gif|bmp)$/i;

/** Black and white for pictures of more than 8 bits: the least range that holds their own. Null where none of them needs one. */
export async function rangeOfSet(samples: readonly HashedSample[]): Promise<ValueRange | null> {
  const depths: Depth[] = [];
  function range(depth: Depth): ValueRange {
    depths.push(depth);
    return depth.range;
  }
  for (const { name, image } of inHashOrder(samples.filter((sample) => !SHALLOW_ENDING.test(sample.name)))) {
    if (depths.length === RANGE_SAMPLES) break;
    if (await isDeep(image)) await withPicture(image, name, () => undefined, { range }).catch(asRefusal);
  }
  const ends = depths.flatMap((depth) => (depth.kind === 'sure' ? [] : depth.range)).filter(Number.isFinite);
  return ends.length > 0 ? [Math.min(...ends), Math.max(...ends)] : null;
}

/**
 * A picture's view, and then its `larger` one if that has another size. One decoding serves both, unless it was reduced
 * further than a prediction at the larger size would reduce it.
 */
export async function rastersOf(
  sample: Pick<Sample, 'image' | 'copy' | 'name' | 'region'>,
  finder: Finder,
  view: Preprocessing,
  larger = view,
): Promise<Raster[]> {
  const { image, name, region } = sample;
  const [first, second] = [view, larger].map((each) => decodingFor(each).reduced);
  let tooSmall = false;
  const enough: Enough | undefined =
    first &&
    ((size) => {
      const serves = first(size);
      tooSmall ||= serves && !second?.(size);
      return serves;
    });
  const rasters = await withItems(
    sample,
    {
      itemsIn: async (source) => [region ? regionItem(source, region) : await finder.main(source, name)],
      input: larger,
      withPhoto: (use) => withPicture(image, name, use, { ...decodingFor(view), reduced: enough }),
    },
    ([item]) => (tooSmall || sameSize(view, larger) ? [view] : [view, larger]).map(item.cut),
  );
  return [...rasters, ...(tooSmall ? await rastersOf(sample, finder, larger) : [])];
}

export class Pictures {
  private readonly cache = new FeatureCache(MEMORY_BYTES);
  private readonly keys = new Map<string, number>();
  private readonly layouts = new Map<string, Float32Array>();

  /** `keep` holds each raster once it is made, or those of some hashes, for a run that will want them again. */
  constructor(
    readonly preprocessing: Preprocessing,
    readonly finder: Finder,
    readonly keep: boolean | ReadonlySet<string>,
  ) {}

  async kept({ hash }: HashedSample): Promise<Raster | undefined> {
    const bytes = await this.cache.get(this.keys.get(hash) ?? -1);
    const { width, height } = this.preprocessing;
    return bytes && { width, height, data: new Uint8ClampedArray(bytes) };
  }

  /** Takes in what was made of a picture, here or in another worker. */
  remember({ hash }: HashedSample, layout: Float32Array, raster?: Raster): void {
    this.layouts.set(hash, layout);
    const isWanted = typeof this.keep === 'boolean' ? this.keep : this.keep.has(hash);
    if (!isWanted || !raster || this.keys.has(hash)) return;
    this.cache.put(this.keys.size, raster.data.buffer);
    this.keys.set(hash, this.keys.size);
  }

  async raster(sample: HashedSample): Promise<Raster> {
    const kept = await this.kept(sample);
    if (kept) return kept;
    const [raster] = await rastersOf(sample, this.finder, this.preprocessing);
    this.remember(sample, layoutOf(raster), raster);
    return raster;
  }

  async layout(sample: HashedSample): Promise<Float32Array> {
    return this.layouts.get(sample.hash) ?? layoutOf(await this.raster(sample));
  }
}
