/** The one batched pass of pictures through the network. */
import { RungError } from '../math/errors';
import { chunks } from '../math/numbers';
import type { Raster } from '../images/raster';
import type { Extractor } from '../models/extractor';
import { featuresOf } from '../inference/view';
import type { Workspace } from './workspace';
import { asRefusal, type HashedSample, type Pictures } from './pictures';

/** Pictures are looked up, decoded and stored this many at a time, as each visit to storage or a decoder is slow. */
const GROUP = 32;

export interface Extracted {
  readonly sample: HashedSample;
  /** Or why the picture has none. */
  readonly features: Float32Array | RungError;
  readonly cached: boolean;
}

/** Yields every sample, in order. `batchSize` counts what the network sees, mirror images included. */
export async function* extract(
  network: Extractor,
  pictures: Pictures,
  samples: readonly HashedSample[],
  batchSize: number,
  cache?: Pick<Workspace, 'getFeatures' | 'putFeatures'>,
): AsyncGenerator<Extracted> {
  const { mirrored } = pictures.preprocessing;
  const size = Math.max(1, mirrored ? batchSize >> 1 : batchSize);
  const prepare = async (group: readonly HashedSample[]): Promise<(Float32Array | Raster | RungError)[]> => {
    const known = await cache?.getFeatures(group.map(({ hash }) => hash));
    return Promise.all(group.map((sample, i) => known?.[i] ?? pictures.raster(sample).catch(asRefusal)));
  };

  const groups = chunks(samples, GROUP);
  let next = prepare(groups[0] ?? []);
  for (const [index, group] of groups.entries()) {
    const prepared = await next;
    const rasters = prepared.filter((item): item is Raster => 'data' in item);
    // The next group is decoded and resized while the device works on this one.
    next = prepare(groups[index + 1] ?? []);
    const batches = chunks(rasters, size).map((batch) => featuresOf(network, batch, mirrored));
    const [vectors] = await Promise.all([Promise.all(batches), next]);
    const computed = vectors.flat();
    const results = prepared.map((item, i) => ({
      sample: group[i],
      features: 'data' in item ? computed[rasters.indexOf(item)] : item,
      cached: item instanceof Float32Array,
    }));
    await cache?.putFeatures(
      results.flatMap(({ sample, features, cached }) =>
        cached || features instanceof RungError ? [] : [{ hash: sample.hash, features }],
      ),
    );
    yield* results;
  }
}
