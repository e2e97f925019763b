/** The one batched pass of pictures through the network, in this worker and in those that help it. */
import type { Kernels } from '../backends/kernels';
import type { Preprocessing } from '../files/manifest';
import { inOrder, Pool } from '../hosts/pool';
import type { FaceFinder } from '../inference/faces/finder';
import { featuresOf, partView } from '../inference/view';
import { RungError } from '../math/errors';
import { layoutOf } from '../math/layout';
import { chunks } from '../math/numbers';
import { DINO_KIND } from '../models/backbone';
import { openExtractor, type Extractor } from '../models/extractor';
import type { Part } from '../models/parts';
import { arePhotos, decodingApart, type Computed, type FeatureWorker } from './decoding-helpers';
import { asRefusal, rastersOf, type HashedSample, type Pictures } from './pictures';
import type { FeatureStore } from './workspace';

/** Pictures are looked up, decoded and stored this many at a time, as each visit to storage or a decoder is slow. */
const GROUP = 32;
/** Workers that share the pictures take fewer at a time, so that they finish together. */
const SHARED_GROUP = 8;
/** A helper is started for every so many groups that are not in the cache. */
const GROUPS_A_HELPER = { light: 8, heavy: 2 };

/** All that a worker needs to find features. It is plain data. */
export interface FeatureJob {
  readonly part: Part;
  /** Gives the input from which the part takes its own. */
  readonly preprocessing: Preprocessing;
  readonly findsFaces: boolean;
  /** The view to send back for a later stage, so that it need not decode the picture again. */
  readonly kept?: Preprocessing;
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
  const { part, preprocessing, kept, batchSize } = job;
  const size = Math.max(1, part.mirrored ? batchSize >> 1 : batchSize);
  return async (inputs) => {
    const views = await Promise.all(
      inputs.map((input) =>
        'data' in input ? [input] : rastersOf(input, preprocessing, kept, finder).catch(asRefusal),
      ),
    );
    const read = views.filter((view) => Array.isArray(view));
    const rasters = read.map(([raster]) => partView(raster, part));
    const batches = chunks(rasters, size).map((batch) => featuresOf(network, batch, part.mirrored));
    const vectors = (await Promise.all(batches)).flat();
    return views.map((view, i) => {
      if (view instanceof RungError) return { code: view.code, message: view.message };
      const raster = kept && view[0] !== inputs[i] ? view.at(-1) : undefined;
      return { features: vectors[read.indexOf(view)], layout: layoutOf(view[0]), raster };
    });
  };
}

export interface ExtractOptions {
  readonly batchSize?: number;
  readonly cache?: FeatureStore;
  /** Whether layouts are cached too, so that a later run need not decode the pictures to find their scenes. */
  readonly keepsLayouts?: boolean;
  /** Other views of the same pictures, which are made from the same decoding, and kept. */
  readonly alsoInto?: Pictures;
  readonly helpers?: Helpers;
  readonly onGpu?: boolean;
}

export function layoutKey({ hash }: HashedSample): string {
  return `${hash} layout`;
}

/** Yields every sample, in order. A picture's features are the same whichever worker finds them. */
export async function* extract(
  kernels: Kernels,
  part: Part,
  pictures: Pictures,
  samples: readonly HashedSample[],
  { batchSize = Infinity, cache, keepsLayouts, helpers: offered, onGpu = false, alsoInto }: ExtractOptions = {},
): AsyncGenerator<Extracted> {
  const photos = arePhotos(samples);
  const helpers = !onGpu || (photos && !pictures.finder) ? offered : undefined;
  const job: FeatureJob = {
    part,
    preprocessing: pictures.preprocessing,
    findsFaces: pictures.finder !== undefined,
    kept: alsoInto?.preprocessing ?? (pictures.keep ? pictures.preprocessing : undefined),
    decodesOnly: onGpu,
    batchSize: Math.min(batchSize, kernels.batchSize),
  };
  const network = await openExtractor(kernels, part);
  const here = featureWorker(network, job, pictures.finder);
  const jobs = helpers?.jobs ?? 1;
  const openHelper = async (): Promise<FeatureWorker> => helpers?.open(job) ?? here;
  const open = onGpu ? async (): Promise<FeatureWorker> => decodingApart(here, openHelper) : openHelper;
  const pool = new Pool(here, {
    jobs,
    tasksEach: GROUPS_A_HELPER[photos || part.backbone.kind === DINO_KIND ? 'heavy' : 'light'],
    open,
  });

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
      alsoInto?.remember(sample, found.layout, found.raster);
      fresh.push({ hash: sample.hash, features: found.features });
      if (keepsLayouts) fresh.push({ hash: layoutKey(sample), features: found.layout });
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
