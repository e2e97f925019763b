/** Models as a page holds them. Those on one back end share a worker, and each can open itself in a new one. */
import type { Remote } from 'comlink';
import type { Model } from '../api';
import { RungError } from '../core/errors';
import type { Backend, RunDetails } from '../core/types';
import { download } from '../formats/download';
import type { Manifest } from '../formats/manifest';
import { assetUrl } from './assets';
import { Bridge, recovering } from './bridge';
import { parcelOf } from './parcel';
import type { Api } from './worker';

const bridges = new Map<Backend, Bridge>();
let lastId = 0;

export function checkBackend(backend: Backend): void {
  if (!['auto', 'webgl', 'wasm'].includes(backend)) {
    throw new RungError('bad-input', `"${backend}" is no back end. Choose auto, webgl or wasm.`);
  }
}

function sharedBridge(backend: Backend): Bridge {
  checkBackend(backend);
  const known = bridges.get(backend);
  const bridge = known && !known.closed ? known : new Bridge(backend);
  bridges.set(backend, bridge);
  return bridge;
}

export async function openModel(file: Blob, name: string, choice: Backend, details?: RunDetails): Promise<Model> {
  const id = ++lastId;
  let home: { bridge: Bridge; manifest: Promise<Manifest> } | undefined;
  let device: Awaited<Bridge['device']>;
  let disposed = false;

  const call = <T>(work: (api: Remote<Api>, manifest: Manifest) => Promise<T>): Promise<T> =>
    recovering(choice, async (backend) => {
      if (disposed) throw new RungError('bad-input', 'This model has been disposed of. Load it again.');
      if (!home || home.bridge.closed) {
        const bridge = sharedBridge(backend);
        home = { bridge, manifest: bridge.call((api) => api.open(id, file, name)) };
      }
      const { bridge } = home;
      const manifest = await home.manifest;
      device = await bridge.device;
      return bridge.call((api) => work(api, manifest));
    });

  const { scale, preprocessing, report } = await call((_, manifest) => Promise.resolve(manifest));
  return {
    scale,
    report,
    details,
    faces: preprocessing.view === 'face',
    input: { width: preprocessing.width, height: preprocessing.height },
    region: preprocessing.region,
    get backend() {
      return device.name;
    },
    get backendNote() {
      return device.note;
    },
    predict: (picture, options) => call(async (api) => api.predict(id, await parcelOf(picture), options?.cropped)),
    explain: (picture, options) => call(async (api) => api.explain(id, await parcelOf(picture), options?.cropped)),
    predictFaces: (picture) => call(async (api) => api.predictFaces(id, await parcelOf(picture))),
    track() {
      const stream = ++lastId;
      return { next: (frame) => call(async (api) => api.follow(id, stream, await parcelOf(frame))) };
    },
    save: () => Promise.resolve(file),
    dispose() {
      disposed = true;
      home?.bridge.call((api) => api.close(id)).catch(() => undefined);
    },
  };
}

/** `age` is the model that we ship. Anything else is the address or the bytes of a `.rung` file. */
export async function loadModel(
  source: 'age' | string | URL | Blob,
  { backend = 'auto' }: { backend?: Backend } = {},
): Promise<Model> {
  if (source instanceof Blob)
    return openModel(source, source instanceof File ? source.name : 'The model file', backend);
  // The worker starts while the model downloads.
  sharedBridge(backend);
  const url = source === 'age' ? assetUrl('models/age.rung') : String(source);
  return download(url, (file) => openModel(file, url, backend));
}

/** How many of the pictures show a face. One that cannot be read shows none. */
export async function countFaces(
  pictures: readonly Blob[],
  { backend = 'auto' }: { backend?: Backend } = {},
): Promise<number> {
  let count = 0;
  for (const picture of pictures) {
    const found = await recovering(backend, (each) =>
      sharedBridge(each).call(async (api) => api.hasFace(await parcelOf(picture))),
    ).catch((error: unknown) => {
      if (error instanceof RungError && (error.code === 'bad-input' || error.code === 'limit')) return false;
      throw error;
    });
    if (found) count++;
  }
  return count;
}

/** The tensors that loaded models hold on a back end. It stays level however much they predict. */
export function tensorCount(backend: Backend = 'auto'): Promise<number> {
  return sharedBridge(backend).call((api) => api.tensorCount());
}
