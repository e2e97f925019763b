/** The far side of a `DeviceBridge`. All work with a network happens here. */
import { borrowFiles, receivePicture, serve, testDecoding } from '#host/worker';
import type { Model, Preview, TrackedFace } from '../api';
import { startDevice, type Device, type DeviceOptions } from '../backends/device';
import { DETECTOR_KERNELS } from '../backends/kernels';
import { tensorCount } from '../backends/tensors';
import type { ArchiveFile } from '../files/archive';
import { readModelFile, type ModelFile } from '../files/model-file';
import type { SentPicture } from '../hosts/host';
import { withPicture, type Decoding } from '../images/decode';
import { speedUpLoops } from '../images/raster';
import { smallJpeg } from '../images/small-jpeg';
import type { Source } from '../images/source';
import type { FaceFinder } from '../inference/faces/finder';
import { findersOn, type Finders } from '../inference/faces/finders';
import { hasFace } from '../inference/faces/search';
import { Predictor, type Follower, type FoundFaces } from '../inference/predictor';
import { decodingFor } from '../inference/view';
import type { Embedding } from '../math/embedding';
import { disposedOf, unreachable } from '../math/errors';
import type { BackboneSource, Backend, ExportFormat, HeatMap, Prediction } from '../math/types';
import { DINO_KIND, STOCK_KIND } from '../models/backbone';
import type { Embeddings } from '../training/embed';
import type { FeatureJob } from '../training/features';
import type { AdaptCall } from './adapt-worker';
import type { LooksApi } from './ranker-worker';
import type { EmbedCall, HelperCall, Packed, RunCall } from './run';
import './errors';

interface OpenModel {
  readonly predictor: Predictor;
  readonly decoding: Decoding;
  /** By number. A tracker has its follower from its first frame on. */
  readonly trackers: Map<number, { follower?: Follower }>;
}

/** A preview's longer side, in pixels. */
const PREVIEW_SIDE = 1600;

export type ModelFacts = Pick<Model, 'scale' | 'report' | 'faces' | 'stock' | 'extraBackbone' | 'input' | 'region'>;
type OnPreview = (preview: Preview) => unknown;

let device: Promise<Device>;
let models: string;
let finders: Finders;
let helping: HelperCall;
let looks: LooksApi;
const opened = new Map<number, OpenModel>();

function factsOf({ manifest: { scale, report, preprocessing }, backbone, parts }: ModelFile): ModelFacts {
  const { view, width, height, region } = preprocessing;
  const extraBackbone = parts.some((part) => part.backbone.kind === DINO_KIND);
  const stock = backbone.kind === STOCK_KIND;
  return { scale, report, faces: view === 'face', stock, extraBackbone, input: { width, height }, region };
}

async function finderFor(predictor: Predictor, cropped = false): Promise<FaceFinder | undefined> {
  return predictor.needsFaces && !cropped ? finders.whole() : undefined;
}

function model(id: number): OpenModel {
  const found = opened.get(id);
  if (!found) throw disposedOf();
  return found;
}

async function look<T>(
  sent: SentPicture,
  use: (source: Source) => Promise<T>,
  decoding?: Decoding,
  onPreview?: OnPreview,
): Promise<T> {
  const picture = await receivePicture(sent);
  if (!(picture instanceof Blob)) return use(picture).finally(() => picture.close());
  const show = async (source: Source, { format }: { format: string }): Promise<T> => {
    if (onPreview && (format === 'heic' || format === 'tiff'))
      await onPreview({ image: await smallJpeg(source, PREVIEW_SIDE), width: source.width, height: source.height });
    return use(source);
  };
  return withPicture(picture, sent.name, show, decoding);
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

  async open(id: number, file: ArchiveFile, name: string): Promise<ModelFacts> {
    const contents = await readModelFile(file, name);
    const { kernels } = await device;
    // A face model is sure to need these, so it can tell its true back end as soon as it has loaded.
    if (contents.manifest.preprocessing.view === 'face') kernels.selfTest(DETECTOR_KERNELS, 1);
    const predictor = await Predictor.open(kernels, contents);
    opened.set(id, { predictor, decoding: decodingFor(contents.manifest.preprocessing), trackers: new Map() });
    if (predictor.needsFaces) finders.fetchAhead();
    return factsOf(contents);
  },

  close(id: number): void {
    opened.get(id)?.predictor.dispose();
    opened.delete(id);
  },

  async predict(id: number, sent: SentPicture, cropped?: boolean, onPreview?: OnPreview): Promise<Prediction> {
    const faces = await finderFor(model(id).predictor, cropped);
    const predict = async (source: Source): Promise<Prediction> =>
      model(id).predictor.predict(source, sent.name, faces);
    return look(sent, predict, model(id).decoding, onPreview);
  },

  async explain(id: number, sent: SentPicture, cropped?: boolean): Promise<HeatMap> {
    const faces = await finderFor(model(id).predictor, cropped);
    return look(sent, async (source) => model(id).predictor.explain(source, sent.name, faces), model(id).decoding);
  },

  async predictFaces(id: number, sent: SentPicture, onPreview?: OnPreview): Promise<FoundFaces> {
    const faces = await finders.whole();
    return look(
      sent,
      async (source) => model(id).predictor.predictFaces(source, faces),
      { range: model(id).decoding.range },
      onPreview,
    );
  },

  async follow(id: number, stream: number, sent: SentPicture): Promise<TrackedFace[]> {
    // Entered before any wait, so that a `forget` that comes meanwhile finds it.
    const tracker = model(id).trackers.get(stream) ?? {};
    model(id).trackers.set(stream, tracker);
    const read = async (source: Source): Promise<TrackedFace[]> => {
      const { predictor } = model(id);
      const next = (faces?: FaceFinder): Promise<TrackedFace[]> =>
        (tracker.follower ??= predictor.follow(faces))(source);
      return predictor.needsFaces && !tracker.follower ? finders.nearFirst(next) : next(await finderFor(predictor));
    };
    return look(sent, read, { range: model(id).decoding.range });
  },

  forget(id: number, stream: number): void {
    opened.get(id)?.trackers.delete(stream);
  },

  async hasFace(sent: SentPicture): Promise<boolean> {
    const faces = await finders.whole();
    return look(sent, (source) => hasFace(faces, source));
  },

  async train(...call: RunCall): Promise<void> {
    return (await import('./run').catch(unreachable)).run(await device, models, ...call);
  },

  async embed(...call: EmbedCall): Promise<Embeddings> {
    return (await import('./run').catch(unreachable)).runEmbedding(await device, models, ...call);
  },

  async adapt(...call: AdaptCall): Promise<Packed> {
    return (await import('./adapt-worker').catch(unreachable)).adapt(await device, finders, ...call);
  },

  async holdEmbedding(embedding: Embedding): Promise<void> {
    looks = (await import('./ranker-worker').catch(unreachable)).looksApi(embedding);
  },

  scores: (...call: Parameters<LooksApi['scores']>): number[] => looks.scores(...call),
  spreads: (...call: Parameters<LooksApi['spreads']>): number[] => looks.spreads(...call),
  pickToRate: (...call: Parameters<LooksApi['pickToRate']>): number => looks.pickToRate(...call),

  async startHelping(job: FeatureJob): Promise<void> {
    const { help } = await import('./run').catch(unreachable);
    helping = await help(await device, job.findsFaces ? await finders.whole() : undefined, job);
  },

  features: (...call: Parameters<HelperCall>): ReturnType<HelperCall> => helping(...call),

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

  fetchFinderAhead: (): void => finders.fetchAhead(),
  tensorCount,
};

export type Api = typeof api;

const serving = serve(api);
