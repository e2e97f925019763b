/** Faces as items, each aligned as FairFace's crops are. */
import type { Device } from '../../backends/device';
import { fetchWeights } from '../../files/built-in';
import type { PixelSource } from '../../images/loops';
import { cutSquare } from '../../images/raster';
import { noFace } from '../../math/errors';
import type { Finder, Item } from '../finder';
import { alignment, type Face } from './align';
import { FaceDetector } from './detector';
import { allFaces, hasFace, largestFace } from './search';
import { FaceTracker, type Track } from './tracker';

/** Long enough for a first reading to have the connection and the CPU to itself. */
const FULL_RANGE_AFTER_MS = 500;

/** Does the work once, unless it fails: then the next call tries again. */
function once<T>(work: () => Promise<T>): () => Promise<T> {
  let result: Promise<T> | undefined;
  return () =>
    (result ??= work().catch((error: unknown) => {
      result = undefined;
      throw error;
    }));
}

export interface FaceFinder extends Finder {
  hasFace(source: PixelSource): Promise<boolean>;
}

function itemOf(source: PixelSource, { box, points }: Face): Item {
  const place = alignment(points);
  return { box, place, cut: ({ width }) => cutSquare(source, place, width) };
}

/** `models` is the address of the site's models. The full-range detector is five times the other's size, so it loads second. */
export function faceFinder(device: Device | Promise<Device>, models: string): FaceFinder {
  const loadNear = once(async () => {
    const [{ kernels }, file] = await Promise.all([device, fetchWeights(models, 'blazeface-short')]);
    return new FaceDetector(kernels, file);
  });
  const load = once(async () => {
    const [detector, file] = await Promise.all([loadNear(), fetchWeights(models, 'blazeface-full')]);
    return detector.withFullRange(file);
  });

  function track(): ReturnType<Finder['track']> {
    let tracker: FaceTracker | undefined;
    /** The first frame waits for the full-range detector only if it shows no near face. */
    async function tracksIn(frame: PixelSource): Promise<Track[]> {
      const detector = await (tracker ? load() : loadNear());
      const { seesFar } = detector;
      const tracks = await (tracker ??= new FaceTracker(detector)).next(frame);
      return tracks.length > 0 || seesFar ? tracks : tracksIn(frame);
    }
    return async (frame) =>
      (await tracksIn(frame)).map(({ face, id, changed, identity }) => ({
        ...itemOf(frame, face),
        id,
        changed,
        identity,
      }));
  }

  return {
    spec: { view: 'face' },
    runsNetwork: true,
    prefetch() {
      loadNear().catch(() => undefined);
      setTimeout(() => void load().catch(() => undefined), FULL_RANGE_AFTER_MS);
    },
    load,
    async main(source, name) {
      const face = await largestFace(await load(), source);
      if (!face) throw noFace(name);
      return itemOf(source, face);
    },
    async all(source) {
      const { faces, unclear } = await allFaces(await load(), source);
      return { items: faces.map((face) => itemOf(source, face)), unclear: unclear.map(({ box }) => box) };
    },
    track,
    hasFace: async (source) => hasFace(await load(), source),
  };
}
