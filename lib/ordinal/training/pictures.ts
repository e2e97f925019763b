/** A run's pictures as the network sees them. */
import { refusesPicture, type RungError } from '../math/errors';
import { layoutOf } from '../math/layout';
import { clamp, quantile } from '../math/numbers';
import type { Box, Sample, Size } from '../math/types';
import type { FaceFinder } from '../inference/faces/finder';
import type { Preprocessing } from '../files/manifest';
import { withPicture } from '../images/decode';
import type { Raster } from '../images/raster';
import { viewOf } from '../inference/view';
import { FeatureCache } from './feature-cache';

const SHAPE_SAMPLES = 15;
const MAX_ASPECT = 3;
const SIDE_STEP = 16;
const MEMORY_BYTES = 120_000_000;

export type HashedSample = Sample & { hash: string };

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

/** Of a few pictures, chosen by their hashes, so that adding some more seldom changes the choice. */
export async function aspectsOf(samples: readonly HashedSample[], region?: Box): Promise<number[]> {
  const aspects: number[] = [];
  for (const { image, name } of samples.toSorted((a, b) => (a.hash < b.hash ? -1 : 1)).slice(0, SHAPE_SAMPLES)) {
    const aspect = await withPicture(image, name, ({ width, height }) => width / height).catch(asRefusal);
    if (typeof aspect === 'number') aspects.push((aspect * (region?.width ?? 1)) / (region?.height ?? 1));
  }
  return aspects;
}

export class Pictures {
  private readonly cache = new FeatureCache(MEMORY_BYTES);
  private readonly keys = new Map<string, number>();
  private readonly layouts = new Map<string, Float32Array>();

  /** `keep` holds each raster once it is made, for a run that will want it again. */
  constructor(
    readonly preprocessing: Preprocessing,
    private readonly finder: FaceFinder | undefined,
    private readonly keep: boolean,
  ) {}

  async raster(sample: HashedSample): Promise<Raster> {
    const kept = await this.cache.get(this.keys.get(sample.hash) ?? -1);
    if (kept)
      return { width: this.preprocessing.width, height: this.preprocessing.height, data: new Uint8ClampedArray(kept) };
    const { image, name } = sample;
    const { raster } = await withPicture(image, name, (source) =>
      viewOf(source, name, this.preprocessing, this.finder),
    );
    this.layouts.set(sample.hash, layoutOf(raster));
    if (this.keep && !this.keys.has(sample.hash)) {
      this.cache.put(this.keys.size, raster.data.buffer);
      this.keys.set(sample.hash, this.keys.size);
    }
    return raster;
  }

  async layout(sample: HashedSample): Promise<Float32Array> {
    return this.layouts.get(sample.hash) ?? layoutOf(await this.raster(sample));
  }
}
