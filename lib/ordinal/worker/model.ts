/** Models as a page holds them. Those on one back end share a worker, and each can open itself in a new one. */
import type { Remote } from 'comlink';
import type { Model } from '../api';
import { disposedOf } from '../core/errors';
import type { Backend, RunDetails } from '../core/types';
import type { ArchiveFile } from '../formats/archive';
import { download } from '../formats/download';
import type { Manifest } from '../formats/manifest';
import { assetUrl } from './assets';
import { recovering, sharedBridge, type Bridge } from './bridge';
import { parcelOf } from './parcel';
import type { Api } from './worker';

let lastId = 0;

export async function openModel(
  file: ArchiveFile,
  name: string,
  choice: Backend,
  details?: RunDetails,
): Promise<Model> {
  const id = ++lastId;
  let home: { bridge: Bridge; manifest: Promise<Manifest> } | undefined;
  let device: Awaited<Bridge['device']>;
  let disposed = false;

  const call = <T>(work: (api: Remote<Api>, manifest: Manifest) => Promise<T>): Promise<T> =>
    recovering(choice, async (backend) => {
      if (disposed) throw disposedOf();
      if (!home || home.bridge.closed) {
        const bridge = sharedBridge(backend);
        home = { bridge, manifest: bridge.callAtOnce((api) => api.open(id, file, name)) };
      }
      const { bridge } = home;
      const manifest = await home.manifest;
      device = await bridge.device;
      return bridge.call((api) => work(api, manifest));
    });

  const { scale, backbone, preprocessing, report } = await call((_, manifest) => Promise.resolve(manifest));
  return {
    scale,
    report,
    details,
    faces: preprocessing.view === 'face',
    stock: backbone === 'stock-mobilenet',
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
    save: () => Promise.resolve(file instanceof Blob ? file : new Blob([file])),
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
  // The worker starts, and fetches the detector, while the model downloads.
  const bridge = sharedBridge(backend);
  if (source === 'age') bridge.callAtOnce((api) => api.fetchFinderAhead()).catch(() => undefined);
  const url = source === 'age' ? assetUrl('models/age.rung') : String(source);
  return download(url, ({ buffer }) => openModel(buffer, url, backend));
}
