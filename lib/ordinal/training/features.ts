/** The one batched pass of pictures through the network, in this worker and in those that help it. */
import type { Kernels } from '../backends/kernels';
import type { Preprocessing } from '../files/manifest';
import { inOrder, Pool } from '../hosts/pool';
import type { Raster } from '../images/raster';
import type { FaceFinder } from '../inference/faces/finder';
import { featuresOf } from '../inference/view';
import { RungError } from '../math/errors';
import { layoutOf } from '../math/layout';
import { chunks } from '../math/numbers';
import type { Backbone } from '../models/backbone';
import { openExtractor, type Extractor } from '../models/extractor';
import { arePhotos, decodingApart, type Computed, type FeatureWorker } from './decoding-helpers';
import { asRefusal, rasterOf, type HashedSample, type Pictures } from './pictures';
import type { Workspace } from './workspace';

/** Pictures are looked up, decoded and stored this many at a time, as each visit to storage or a decoder is slow. */
const GROUP = 32;
/** Workers that share the pictures take fewer at a time, so that they finish together. */
const SHARED_GROUP = 8;
/** A helper is started for every so many groups that are not in the cache. */
const GROUPS_A_HELPER = { small: 8, photos: 2 };

/** All that a worker needs to find features. It is plain data. */
export interface FeatureJob {
  readonly backbone: Backbone;
  readonly preprocessing: Preprocessing;
  readonly findsFaces: boolean;
  readonly keepsRasters: boolean;
  /** Whether the helpers leave the network to the run's own worker. */
  readonly decodesOnly: boolean;
  /** What the network sees at once, mirror images included. */
  readonly batchSize: number;
}

export type { Computed };

export interface Helpers {
  /** The most workers, this one included. */
  readonly jobs: number;
  open(job: FeatureJob): Promise<FeatureWorker>;
  close(): Promise<void>;
}

export interface Extracted {
  readonly sample: HashedSample;
  /** Or why the picture has none. */
  readonly features: Float32Array | RungError;
  readonly cached: boolean;
}

export function featureWorker(network: Extractor, job: FeatureJob, finder?: FaceFinder): FeatureWorker {
  const { preprocessing, keepsRasters, batchSize } = job;
  const size = Math.max(1, preprocessing.mirrored ? batchSize >> 1 : batchSize);
  return async (inputs) => {
    const views = await Promise.all(
      inputs.map((input) => ('data' in input ? input : rasterOf(input, preprocessing, finder).catch(asRefusal))),
    );
    const rasters = views.filter((view): view is Raster => 'data' in view);
    const batches = chunks(rasters, size).map((batch) => featuresOf(network, batch, preprocessing.mirrored));
    const vectors = (await Promise.all(batches)).flat();
    return views.map((view, i) => {
      if (view instanceof RungError) return { code: view.code, message: view.message };
      const raster = keepsRasters && view !== inputs[i] ? view : undefined;
      return { features: vectors[rasters.indexOf(view)], layout: layoutOf(view), raster };
    });
  };
}

export interface ExtractOptions {
  readonly batchSize?: number;
  readonly cache?: Pick<Workspace, 'getFeatures' | 'putFeatures'>;
  readonly helpers?: Helpers;
  readonly onGpu?: boolean;
}

/** Yields every sample, in order. A picture's features are the same whichever worker finds them. */
export async function* extract(
  kernels: Kernels,
  backbone: Backbone,
  pictures: Pictures,
  samples: readonly HashedSample[],
  { batchSize = Infinity, cache, helpers: offered, onGpu = false }: ExtractOptions = {},
): AsyncGenerator<Extracted> {
  const photos = arePhotos(samples);
  const helpers = !onGpu || (photos && !pictures.finder) ? offered : undefined;
  const job: FeatureJob = {
    backbone,
    preprocessing: pictures.preprocessing,
    findsFaces: pictures.finder !== undefined,
    keepsRasters: pictures.keep,
    decodesOnly: onGpu,
    batchSize: Math.min(batchSize, kernels.batchSize),
  };
  const network = await openExtractor(kernels, backbone);
  const here = featureWorker(network, job, pictures.finder);
  const jobs = helpers?.jobs ?? 1;
  const openHelper = async (): Promise<FeatureWorker> => helpers?.open(job) ?? here;
  const open = onGpu ? async (): Promise<FeatureWorker> => decodingApart(here, openHelper) : openHelper;
  const pool = new Pool(here, { jobs, tasksEach: GROUPS_A_HELPER[photos ? 'photos' : 'small'], open });

  async function extractGroup(group: readonly HashedSample[]): Promise<Extracted[]> {
    const known = await cache?.getFeatures(group.map(({ hash }) => hash));
    const missing = group.filter((_, i) => !known?.[i]);
    const compute = async (worker: FeatureWorker): Promise<Computed[]> =>
      worker(await Promise.all(missing.map(async (sample) => (await pictures.kept(sample)) ?? sample)));
    const computed = missing.length > 0 ? await pool.run(compute) : [];
    const fresh: { hash: string; features: Float32Array }[] = [];
    const results = group.map((sample, i): Extracted => {
      if (known?.[i]) return { sample, features: known[i], cached: true };
      const found = computed[missing.indexOf(sample)];
      if ('code' in found) return { sample, features: new RungError(found.code, found.message), cached: false };
      pictures.remember(sample, found.layout, found.raster);
      fresh.push({ hash: sample.hash, features: found.features });
      return { sample, features: found.features, cached: false };
    });
    await cache?.putFeatures(fresh);
    return results;
  }

  try {
    for await (const results of inOrder(chunks(samples, helpers ? SHARED_GROUP : GROUP), jobs, extractGroup))
      yield* results;
  } finally {
    pool.close();
    network.dispose();
    await helpers?.close();
  }
}
