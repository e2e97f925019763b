/** The far side of the bridge. All heavy work happens here. */
import { expose } from 'comlink';
import type { TrackedFace } from '../api';
import { disposedOf, unreachable } from '../math/errors';
import type {
  BackboneSource,
  Backend,
  ExportFormat,
  FacePrediction,
  HeatMap,
  TrainingRequest,
  Prediction,
  Progress,
  RunDetails,
} from '../math/types';
import type { FaceFinder } from '../inference/faces/finder';
import type { ArchiveFile } from '../files/archive';
import type { Manifest } from '../files/manifest';
import { readModelFile } from '../files/model-file';
import { withPicture } from '../images/decode';
import { speedUpLoops } from '../images/raster';
import { testDecoding } from '../hosts/browser/test-decoding';
import { sourceOf, type Source } from '../images/source';
import { startDevice, type Device, type DeviceOptions } from '../backends/device';
import { DETECTOR_KERNELS } from '../backends/kernels';
import { tensorCount } from '../backends/tensors';
import { findersOn, type Finders } from '../inference/faces/finders';
import { Predictor, type Follower } from '../inference/predictor';
import type { Checkpoint } from '../training/fine-tune';
import type { Trained } from '../training/stages/types';
import './errors';

/** A picture on its way in: a file to decode, or a frame that was handed over. */
export interface Parcel {
  readonly name: string;
  readonly picture: Blob | ImageBitmap;
}

export interface Packed {
  readonly file: Blob;
  readonly details: RunDetails;
}

export type RunEvent =
  | { kind: 'progress'; progress: Progress }
  | { kind: 'quick-model' | 'model'; packed: Packed }
  | { kind: 'checkpoint'; checkpoint: Checkpoint };

interface OpenModel {
  readonly predictor: Predictor;
  /** By number. A tracker has its follower from its first frame on. */
  readonly trackers: Map<number, { follower?: Follower }>;
}

let starting: Promise<Device>;
let device: Device;
let models: string;
let finders: Finders;
const opened = new Map<number, OpenModel>();

async function finderFor(predictor: Predictor, cropped = false): Promise<FaceFinder | undefined> {
  return predictor.needsFaces && !cropped ? finders.whole() : undefined;
}

function model(id: number): OpenModel {
  const found = opened.get(id);
  if (!found) throw disposedOf();
  return found;
}

async function look<T>({ name, picture }: Parcel, use: (source: Source) => Promise<T>): Promise<T> {
  if (picture instanceof Blob) return withPicture(picture, name, (bitmap) => use(sourceOf(bitmap)));
  try {
    return await use(sourceOf(picture));
  } finally {
    picture.close();
  }
}

const api = {
  /** Holds the lock `life` until this worker ends, which is how the page learns that it has. */
  async start(
    backend: Backend,
    folders: { sdk: string; models: string },
    life: string,
    options: DeviceOptions,
  ): Promise<Pick<Device, 'name' | 'note'>> {
    const locked = new Promise((held) => {
      if (!navigator.locks) held(undefined);
      else navigator.locks.request(life, () => new Promise(() => held(undefined))).catch(held);
    });
    const decoding = speedUpLoops(folders.sdk).then(testDecoding);
    // A browser that scrambles pictures scrambles WebGL's numbers too, and the refusal must name the true cause.
    starting = startDevice(backend, folders.sdk, options).catch(async (error: unknown) => {
      await decoding;
      throw error;
    });
    models = folders.models;
    finders = findersOn(starting, models);
    [device] = await Promise.all([starting, decoding, locked]);
    return { name: device.name, note: device.note };
  },

  async open(id: number, file: ArchiveFile, name: string): Promise<Manifest> {
    const contents = await readModelFile(file, name);
    const { kernels } = await starting;
    // A face model is sure to need these, so it can tell its true back end as soon as it has loaded.
    if (contents.manifest.preprocessing.view === 'face') kernels.selfTest(DETECTOR_KERNELS, 1);
    const predictor = await Predictor.open(kernels, contents);
    opened.set(id, { predictor, trackers: new Map() });
    if (predictor.needsFaces) finders.fetchAhead();
    return contents.manifest;
  },

  close(id: number): void {
    opened.get(id)?.predictor.dispose();
    opened.delete(id);
  },

  async predict(id: number, parcel: Parcel, cropped?: boolean): Promise<Prediction> {
    const faces = await finderFor(model(id).predictor, cropped);
    return look(parcel, async (source) => model(id).predictor.predict(source, parcel.name, faces));
  },

  async explain(id: number, parcel: Parcel, cropped?: boolean): Promise<HeatMap> {
    const faces = await finderFor(model(id).predictor, cropped);
    return look(parcel, async (source) => model(id).predictor.explain(source, parcel.name, faces));
  },

  async predictFaces(id: number, parcel: Parcel): Promise<FacePrediction[]> {
    const faces = await finders.whole();
    return look(parcel, async (source) => model(id).predictor.predictFaces(source, faces));
  },

  async follow(id: number, stream: number, parcel: Parcel): Promise<TrackedFace[]> {
    // Entered before any wait, so that a `forget` that comes meanwhile finds it.
    const tracker = model(id).trackers.get(stream) ?? {};
    model(id).trackers.set(stream, tracker);
    // A first frame with a near face does not wait for the full-range detector.
    const hurried = model(id).predictor.needsFaces && !tracker.follower;
    const faces = await (hurried ? finders.near() : finderFor(model(id).predictor));
    return look(parcel, async (source) => {
      const next = (): Promise<TrackedFace[]> => {
        const { predictor } = model(id);
        return (tracker.follower ??= predictor.follow(faces))(source);
      };
      const found = await next();
      if (found.length > 0 || faces?.seesFar !== false) return found;
      await finders.whole();
      return next();
    });
  },

  forget(id: number, stream: number): void {
    opened.get(id)?.trackers.delete(stream);
  },

  async hasFace(parcel: Parcel): Promise<boolean> {
    const faces = await finders.whole();
    return look(parcel, async (source) => (await faces.find(source, 'largest')).length > 0);
  },

  /** `events` is a port, whose messages are sent even while this thread is busy. */
  async train(
    order: TrainingRequest,
    memoryFaults: number,
    resume: Checkpoint | undefined,
    events: MessagePort,
  ): Promise<void> {
    const [{ runTraining }, { writeModelFile }] = await Promise.all([
      import('../training/run'),
      import('../files/write-model'),
    ]).catch(unreachable);
    const send = (event: RunEvent): void => events.postMessage(event);
    const pack = async ({ file, details }: Trained): Promise<Packed> => ({ file: await writeModelFile(file), details });
    const trained = await runTraining(order, {
      device,
      models,
      memoryFaults,
      resume,
      onProgress: (progress) => send({ kind: 'progress', progress }),
      onQuickModel: async (quick) => send({ kind: 'quick-model', packed: await pack(quick) }),
      onCheckpoint: (checkpoint) => send({ kind: 'checkpoint', checkpoint }),
    });
    send({ kind: 'model', packed: await pack(trained) });
  },

  async exportModel(file: Blob, format: ExportFormat): Promise<Blob> {
    return (await import('../files/exports/export-model').catch(unreachable)).exportModel(file, format);
  },

  async importBackbone(source: BackboneSource): Promise<Blob> {
    return (await import('../training/import-backbone').catch(unreachable)).importBackbone(source, device.kernels);
  },

  fetchFinderAhead: (): void => finders.fetchAhead(),
  tensorCount,
};

export type Api = typeof api;

expose(api);
