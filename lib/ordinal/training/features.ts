/** The one batched pass of pictures through the network. */
import { RungError } from '../core/errors';
import { chunks } from '../core/numbers';
import type { Raster } from '../images/raster';
import type { Extractor } from '../network/extractor';
import { featuresOf } from '../predicting/view';
import type { Workspace } from '../store/workspace';
import { asRefusal, type HashedSample, type Pictures } from './pictures';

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
  const prepare = async (batch: readonly HashedSample[]): Promise<(Float32Array | Raster | RungError)[]> => {
    const known = await cache?.getFeatures(batch.map(({ hash }) => hash));
    return Promise.all(batch.map((sample, i) => known?.[i] ?? pictures.raster(sample).catch(asRefusal)));
  };

  const batches = chunks(samples, size);
  let next = prepare(batches[0] ?? []);
  for (const [index, batch] of batches.entries()) {
    const prepared = await next;
    // The browser decodes the next batch on its own threads while the network works on this one.
    next = prepare(batches[index + 1] ?? []);
    const rasters = prepared.filter((item): item is Raster => 'data' in item);
    // Every new shape costs WebGL a new set of shaders, so a short batch is filled up.
    const filler = rasters.length > 1 ? new Array<Raster>(size - rasters.length).fill(rasters[0]) : [];
    const computed = rasters.length > 0 ? featuresOf(network, [...rasters, ...filler], mirrored) : [];
    const results = prepared.map((item, i) => ({
      sample: batch[i],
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
