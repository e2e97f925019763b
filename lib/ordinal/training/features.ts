/** The one batched pass of pictures through the network, in this worker and in those that help it. */
import type { Device } from '../backends/device';
import type { Preprocessing } from '../files/manifest';
import type { Finder, FinderSpec } from '../finders/finder';
import { inOrder, Pool } from '../hosts/pool';
import type { Raster } from '../images/raster';
import { partView, sidedFeaturesOf } from '../inference/view';
import { RungError } from '../math/errors';
import { layoutOf } from '../math/layout';
import { chunks, mean } from '../math/numbers';
import type { Sample } from '../math/types';
import { capabilitiesOf, type Part } from '../models/backbone';
import { openExtractor, type Extractor } from '../models/extractor';
import { batchSizeFor } from './batch-size';
import { asRefusal, rastersOf, type HashedSample, type Pictures } from './pictures';
import type { FeatureStore } from './workspace';

/** Pictures are looked up, decoded and stored this many at a time, as each visit to storage or a decoder is slow. */
const GROUP = 32;
/** Workers that share the pictures take fewer at a time, so that they finish together. */
const SHARED_GROUP = 8;
/** A helper is started for every so many groups that are not in the cache. */
const GROUPS_A_HELPER = { light: 8, heavy: 2 };
/** A file of this many bytes takes longer to decode than its features take to find. */
const PHOTO_BYTES = 300_000;

/** All that a worker needs to find features. It is plain data. */
export interface FeatureJob {
  readonly part: Part;
  /** Gives the input from which the part takes its own. */
  readonly preprocessing: Preprocessing;
  readonly finder: FinderSpec;
  /** The view to send back for a later stage, so that it need not decode the picture again. */
  readonly kept?: Preprocessing;
  /** Whether the helpers leave the network to the run's own worker. */
  readonly decodesOnly: boolean;
  /** What the network sees at once, mirror images included. */
  readonly batchSize: number;
}

export type Computed =
  /** `raster` is the view that the run keeps, and `view` the one whose features are yet to be found. */
  | (Record<'features' | 'layout', Float32Array> & { side?: Float32Array; raster?: Raster; view?: Raster })
  | Pick<RungError, 'code' | 'message'>;

export type FeatureWorker = (
  inputs: readonly (Raster | Pick<Sample, 'image' | 'copy' | 'name'>)[],
) => Promise<Computed[]>;

/** For each input, its view and then the one that is kept; or its refusal. */
function viewsOf(
  inputs: Parameters<FeatureWorker>[0],
  job: FeatureJob,
  finder: Finder,
): Promise<(Raster[] | RungError)[]> {
  const { preprocessing, kept } = job;
  return Promise.all(
    inputs.map((input) => ('data' in input ? [input] : rastersOf(input, finder, preprocessing, kept).catch(asRefusal))),
  );
}

/** In a helper: gives each picture's view, and no features. */
export function decodingWorker(job: FeatureJob, finder: Finder): FeatureWorker {
  return async (inputs) =>
    (await viewsOf(inputs, job, finder)).map((views) => {
      if (views instanceof RungError) return { code: views.code, message: views.message };
      return { features: new Float32Array(0), layout: layoutOf(views[0]), view: views[0], raster: views.at(-1) };
    });
}

/**
 * Workers would only share the one GPU. So beside it a helper decodes, which is most of the work on photos, and the
 * features are found `here`. The helper is opened only once there is a file for it.
 */
function decodingApart(here: FeatureWorker, open: () => Promise<FeatureWorker>): FeatureWorker {
  let opened: Promise<FeatureWorker | undefined> | undefined;
  return async (inputs) => {
    const helper = inputs.some((input) => 'image' in input) && (await (opened ??= open().catch(() => undefined)));
    if (!helper) return here(inputs);
    const decoded = await helper(inputs);
    const rasters = decoded.flatMap((each) => ('view' in each && each.view ? [each.view] : []));
    const found = await here(rasters);
    let next = 0;
    return decoded.map((each) => ('code' in each ? each : { ...found[next++], raster: each.raster }));
  };
}

export interface Helpers {
  /** The most workers, this one included. */
  readonly jobs: number;
  open(job: FeatureJob): Promise<FeatureWorker>;
  /** Helpers that are `soonNeeded` wait for the next job, as they are slow to start. */
  close(soonNeeded?: boolean): Promise<void>;
}

export interface Extracted {
  readonly sample: HashedSample;
  /** Or why the picture has none. */
  readonly features: Float32Array | RungError;
  readonly cached: boolean;
  /** Its features without its mirror image's, where they have just been found. */
  readonly side?: Float32Array;
}

export function featureWorker(network: Extractor, job: FeatureJob, finder: Finder): FeatureWorker {
  const { part, kept, batchSize } = job;
  const size = Math.max(1, part.mirrored ? batchSize >> 1 : batchSize);
  return async (inputs) => {
    const views = await viewsOf(inputs, job, finder);
    const read = views.filter((view) => Array.isArray(view));
    const rasters = read.map(([raster]) => partView(raster, part));
    const batches = chunks(rasters, size).map((batch) => sidedFeaturesOf(network, batch, part.mirrored));
    const vectors = (await Promise.all(batches)).flat();
    return views.map((view, i) => {
      if (view instanceof RungError) return { code: view.code, message: view.message };
      const raster = kept && view[0] !== inputs[i] ? view.at(-1) : undefined;
      return { ...vectors[read.indexOf(view)], layout: layoutOf(view[0]), raster };
    });
  };
}

export interface ExtractOptions {
  readonly cache?: FeatureStore;
  /** Whether layouts are cached too, so that a later run need not decode the pictures to find their scenes. */
  readonly keepsLayouts?: boolean;
  /** Other views of the same pictures, which are made from the same decoding, and kept. */
  readonly alsoInto?: Pictures;
  /** Another pass comes right after this one. */
  readonly isFollowed?: boolean;
  /** Gives each sample's input, in place of its picture. */
  readonly rasterOf?: (sample: HashedSample) => Promise<Raster>;
}

export function layoutKey({ hash }: HashedSample): string {
  return `${hash} layout`;
}

/** Yields every sample, in order. A picture's features are the same whichever worker finds them. */
export async function* extract(
  run: { device: Device; memoryFaults: number; helpers?: Helpers },
  part: Part,
  pictures: Pictures,
  samples: readonly HashedSample[],
  { cache, keepsLayouts, alsoInto, rasterOf, isFollowed }: ExtractOptions = {},
): AsyncGenerator<Extracted> {
  const { kernels } = run.device;
  const onGpu = run.device.name !== 'wasm';
  const photos = mean(samples.map(({ image }) => image.size)) >= PHOTO_BYTES;
  const helpers = !onGpu || (photos && !pictures.finder.runsNetwork) ? run.helpers : undefined;
  const job: FeatureJob = {
    part,
    preprocessing: pictures.preprocessing,
    finder: pictures.finder.spec,
    kept: alsoInto?.preprocessing ?? (pictures.keep ? pictures.preprocessing : undefined),
    decodesOnly: onGpu,
    batchSize: Math.min(batchSizeFor(run, part), kernels.batchSize),
  };
  const network = await openExtractor(kernels, part);
  const here = featureWorker(network, job, pictures.finder);
  const jobs = helpers?.jobs ?? 1;
  const openHelper = async (): Promise<FeatureWorker> => helpers?.open(job) ?? here;
  const open = onGpu ? async (): Promise<FeatureWorker> => decodingApart(here, openHelper) : openHelper;
  const isHeavy = photos || capabilitiesOf(part.backbone).cost > 1;
  const pool = new Pool(here, { jobs, tasksEach: GROUPS_A_HELPER[isHeavy ? 'heavy' : 'light'], open });

  async function extractGroup(group: readonly HashedSample[]): Promise<Extracted[]> {
    const known = await cache?.getFeatures(group.map(({ hash }) => hash));
    const missing = group.filter((_, i) => !known?.[i]);
    const compute = async (worker: FeatureWorker): Promise<Computed[]> =>
      worker(
        await Promise.all(
          missing.map(async (sample) => (await (rasterOf?.(sample) ?? pictures.kept(sample))) ?? sample),
        ),
      );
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
      return { sample, features: found.features, side: found.side, cached: false };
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
    await helpers?.close(isFollowed);
  }
}
