/** The far side of a `DeviceBridge`. All work with a network happens here. */
import { borrowFiles, receivePicture, serve, testDecoding } from '#host/worker';
import type { Model, Preview, TrackedFace } from '../api';
import { startDevice, type Device, type DeviceOptions } from '../backends/device';
import { DETECTOR_KERNELS } from '../backends/kernels';
import { tensorCount } from '../backends/tensors';
import type { ArchiveFile } from '../files/archive';
import type { Manifest, Preprocessing } from '../files/manifest';
import { readModelFile, type ModelFile } from '../files/model-file';
import { finderSpec, regionItem, type Finder, type Item } from '../finders/finder';
import { findersOn, type Finders } from '../finders/finders';
import type { ObjectFinder } from '../finders/objects/finder';
import type { SentPicture } from '../hosts/host';
import { withPicture, type Decoding } from '../images/decode';
import type { PixelSource } from '../images/loops';
import { speedUpLoops } from '../images/raster';
import { smallJpeg } from '../images/small-jpeg';
import { Predictor, type Follower, type FoundItems } from '../inference/predictor';
import { decodingFor, withItems, type ItemReading } from '../inference/view';
import type { Embedding } from '../math/embedding';
import { fractionsOf } from '../math/boxes';
import { disposedOf, unreachable } from '../math/errors';
import type { BackboneSource, Backend, Box, ExportFormat, HeatMap, Prediction, Size } from '../math/types';
import { DINO_KIND, TFJS_KIND } from '../models/backbone';
import type { Embeddings } from '../training/embed';
import type { FeatureJob } from '../training/features';
import type { Engine } from '../training/stages/types';
import type { AdaptCall } from './adapt-worker';
import type { RankerApi } from './ranker-worker';
import type { EmbedCall, HelperCall, Packed, RunCall } from './run';
import './errors';

interface OpenModel {
  readonly predictor: Predictor;
  readonly preprocessing: Preprocessing;
  readonly objects?: ObjectFinder;
  /** Its trackers, by number. */
  readonly trackers: Map<number, Follower>;
}

/** A preview's longer side, in pixels. */
const PREVIEW_SIDE = 1600;

export type ModelFacts = Pick<
  Model,
  | 'name'
  | 'date'
  | 'note'
  | 'scale'
  | 'report'
  | 'validation'
  | 'savedRule'
  | 'faces'
  | 'objects'
  | 'stock'
  | 'extraBackbone'
  | 'input'
  | 'region'
>;
export interface RegionAnswers {
  predictions: Prediction[];
  found?: Box[];
}
type OnPreview = (preview: Preview) => unknown;

let device: Promise<Device>;
let models: string;
let finders: Finders;
let helping: Promise<HelperCall>;
let ranker: RankerApi;
const opened = new Map<number, OpenModel>();

function factsOf({ manifest, backbone, parts }: ModelFile): ModelFacts {
  const { name, date, note, scale, report, validation, rule: savedRule, preprocessing } = manifest;
  const { view, width, height, region } = preprocessing;
  const extraBackbone = parts.some((part) => part.backbone.kind === DINO_KIND);
  const stock = backbone.kind === TFJS_KIND;
  return {
    ...{ name, date, note, scale, report, validation, savedRule },
    faces: view === 'face',
    objects: view === 'object',
    stock,
    extraBackbone,
    input: { width, height },
    region,
  };
}

function model(id: number): OpenModel {
  const found = opened.get(id);
  if (!found) throw disposedOf();
  return found;
}

async function withSentPicture<T>(
  sent: SentPicture,
  use: (source: PixelSource) => Promise<T>,
  decoding?: Decoding,
  onPreview?: OnPreview,
): Promise<T> {
  const picture = await receivePicture(sent);
  if (!(picture instanceof Blob)) return use(picture).finally(() => picture.close());
  const show = async (source: PixelSource, { format }: { format: string }): Promise<T> => {
    if (onPreview && (format === 'heic' || format === 'tiff'))
      await onPreview({ image: await smallJpeg(source, PREVIEW_SIDE), width: source.width, height: source.height });
    return use(source);
  };
  return withPicture(picture, sent.name, show, decoding);
}

function finderOf(id: number, cropped?: boolean): Finder {
  const { preprocessing, objects } = model(id);
  return (!cropped && objects) || finders.of(finderSpec(preprocessing, cropped));
}

/** The item that stands for the picture, while that is open. */
async function withMainItem<T>(
  id: number,
  sent: SentPicture,
  { cropped, onPreview }: { cropped?: boolean; onPreview?: OnPreview },
  use: (predictor: Predictor, item: Item, picture: Size) => Promise<T>,
): Promise<T> {
  const { predictor, preprocessing } = model(id);
  const finder = finderOf(id, cropped);
  await finder.load();
  const reading: ItemReading = {
    itemsIn: async (source) => [await finder.main(source, sent.name)],
    input: preprocessing,
    withPhoto: (useSource) => withSentPicture(sent, useSource, decodingFor(preprocessing), onPreview),
  };
  return withItems(sent, reading, ([item], source) => use(predictor, item, source));
}

/** Boxes are given in the pixels of the whole picture, so it is not reduced. */
function inFull(id: number): Decoding {
  return { range: decodingFor(model(id).preprocessing).range };
}

async function engine(): Promise<Engine> {
  return { device: await device, finders, models };
}

const api = {
  async start(
    backend: Backend,
    folders: { sdk: string; models: string },
    options: DeviceOptions,
  ): Promise<Pick<Device, 'name' | 'note'>> {
    const starting = startDevice(backend, folders.sdk, options);
    starting.catch(() => undefined);
    // A browser that scrambles pictures scrambles WebGL's numbers too, so that refusal, the true cause, comes first.
    device = Promise.all([speedUpLoops(folders.sdk).then(testDecoding), serving]).then(() => starting);
    models = folders.models;
    finders = findersOn(device, models);
    const { name, note } = await device;
    return { name, note };
  },

  async open(id: number, file: ArchiveFile, name: string, native = false): Promise<ModelFacts> {
    const contents = await readModelFile(file, name);
    const { kernels } = await device;
    const { preprocessing } = contents.manifest;
    const finder = finders.of(preprocessing);
    // The model is sure to need these, so it can tell its true back end as soon as it has loaded.
    if (finder.runsNetwork) kernels.selfTest(DETECTOR_KERNELS, 1);
    const objects =
      contents.finder &&
      (await import('../finders/objects/finder').catch(unreachable)).objectFinder(kernels, contents.finder);
    const openPart = native ? (await import('../files/exports/native').catch(unreachable)).openNative : undefined;
    opened.set(id, {
      predictor: await Predictor.open(kernels, contents, openPart),
      preprocessing,
      objects,
      trackers: new Map(),
    });
    finder.prefetch();
    return factsOf(contents);
  },

  close(id: number): void {
    opened.get(id)?.predictor.dispose();
    opened.get(id)?.objects?.dispose();
    opened.delete(id);
  },

  predict(id: number, sent: SentPicture, cropped?: boolean, onPreview?: OnPreview): Promise<Prediction> {
    return withMainItem(id, sent, { cropped, onPreview }, (predictor, item) => predictor.predict(item));
  },

  explain(id: number, sent: SentPicture, cropped?: boolean): Promise<HeatMap> {
    return withMainItem(id, sent, { cropped }, (predictor, item, picture) => predictor.explain(item, picture));
  },

  /** Every item that the model's own finder gives, or every face. */
  async predictAll(id: number, sent: SentPicture, faces: boolean, onPreview?: OnPreview): Promise<FoundItems> {
    const finder = faces ? finders.faces : finderOf(id);
    await finder.load();
    return withSentPicture(
      sent,
      async (source) => model(id).predictor.predictAll(source, finder),
      inFull(id),
      onPreview,
    );
  },

  /** The answers for given regions of a picture, and the regions that the model's finder gives, if it has learned one. */
  async predictRegions(id: number, sent: SentPicture, regions: readonly Box[]): Promise<RegionAnswers> {
    const { predictor, preprocessing, objects } = model(id);
    const reading: ItemReading = {
      itemsIn: (source) => regions.map((region) => regionItem(source, region)),
      input: preprocessing,
      withPhoto: (use) => withSentPicture(sent, use, inFull(id)),
    };
    return withItems(sent, reading, async (items, source) => {
      const predictions = [];
      for (const item of items) predictions.push(await predictor.predict(item));
      return { predictions, found: (await objects?.all(source))?.items.map(({ box }) => fractionsOf(box, source)) };
    });
  },

  async follow(id: number, stream: number, sent: SentPicture): Promise<TrackedFace[]> {
    const { predictor, trackers } = model(id);
    // Entered before any wait, so that a `forget` that comes meanwhile finds it.
    const follower = trackers.get(stream) ?? predictor.follow(finderOf(id));
    trackers.set(stream, follower);
    return withSentPicture(sent, follower, inFull(id));
  },

  forget(id: number, stream: number): void {
    opened.get(id)?.trackers.delete(stream);
  },

  async hasFace(sent: SentPicture): Promise<boolean> {
    await finders.faces.load();
    return withSentPicture(sent, finders.faces.hasFace);
  },

  async train(...call: RunCall): Promise<void> {
    return (await import('./run').catch(unreachable)).run(await engine(), ...call);
  },

  async embed(...call: EmbedCall): Promise<Embeddings> {
    return (await import('./run').catch(unreachable)).runEmbedding(await engine(), ...call);
  },

  async adapt(...call: AdaptCall): Promise<Packed> {
    return (await import('./adapt-worker').catch(unreachable)).adapt(await engine(), ...call);
  },

  async holdEmbedding(embedding: Embedding): Promise<void> {
    ranker = (await import('./ranker-worker').catch(unreachable)).rankerApi(embedding);
  },

  scores: (...call: Parameters<RankerApi['scores']>): number[] => ranker.scores(...call),
  spreads: (...call: Parameters<RankerApi['spreads']>): number[] => ranker.spreads(...call),
  pickToRate: (...call: Parameters<RankerApi['pickToRate']>): number => ranker.pickToRate(...call),

  async startHelping(job: FeatureJob): Promise<void> {
    helping = import('./run').then(async ({ help }) => help(await engine(), job), unreachable);
    await helping;
  },

  features: async (...call: Parameters<HelperCall>): ReturnType<HelperCall> => (await helping)(...call),

  async rewrite(saved: Blob, changes: Pick<Manifest, 'name' | 'note' | 'rule'>): Promise<Blob> {
    const file = await readModelFile(saved, 'The model');
    const { writeModelFile } = await import('../files/write-model').catch(unreachable);
    return writeModelFile({ ...file, manifest: { ...file.manifest, ...changes } });
  },

  async exportModel(file: Blob, format: ExportFormat): Promise<Blob> {
    return (await import('../files/exports/export-model').catch(unreachable)).exportModel(file, format, models);
  },

  async importBackbone(source: BackboneSource): Promise<Blob> {
    const { importBackbone } = await import('../training/import-backbone').catch(unreachable);
    return importBackbone(source, (await device).kernels);
  },

  async importBackboneFiles(lent: unknown): Promise<Blob> {
    return api.importBackbone({ files: (await borrowFiles(lent)) as File[] });
  },

  fetchFinderAhead: (): void => finders.faces.prefetch(),
  tensorCount,
};

export type Api = typeof api;

const serving = serve(api);
