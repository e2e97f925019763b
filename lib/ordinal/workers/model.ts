/** Models as a page holds them. Those on one back end share a worker, and each can open itself in a new one. */
import type { Remote } from 'comlink';
import type { BackendOptions, Model, Picture } from '../api';
import { disposedOf } from '../math/errors';
import type { Backend, RunDetails } from '../math/types';
import type { ArchiveFile } from '../files/archive';
import { download } from '../files/download';
import type { Manifest } from '../files/manifest';
import { abortable } from './abortable';
import { assetUrl } from '../hosts/browser/assets';
import { recovering, sharedBridge, type Bridge } from './bridge';
import { withParcel } from '../hosts/browser/transfer';
import { trackerOf } from './tracker';
import type { Api, Parcel } from './worker';

let lastId = 0;

export async function openModel(
  file: ArchiveFile,
  name: string,
  { backend: choice = 'auto', signal: opening }: BackendOptions,
  details?: RunDetails,
): Promise<Model> {
  const id = ++lastId;
  let home: { bridge: Bridge; manifest: Promise<Manifest> } | undefined;
  let device: Awaited<Bridge['device']>;
  let disposed = false;

  function call<T>(work: (api: Remote<Api>, manifest: Manifest) => Promise<T>, signal?: AbortSignal): Promise<T> {
    const attempt = async (backend: Backend): Promise<T> => {
      if (disposed) throw disposedOf();
      if (!home || home.bridge.closed) {
        const bridge = sharedBridge(backend);
        home = { bridge, manifest: bridge.callAtOnce((api) => api.open(id, file, name)) };
      }
      const { bridge } = home;
      const manifest = await home.manifest;
      device = await bridge.device;
      signal?.throwIfAborted();
      return bridge.call((api) => work(api, manifest));
    };
    return recovering(choice, attempt, signal);
  }

  function look<T>(
    picture: Picture,
    work: (api: Remote<Api>, parcel: Parcel) => Promise<T>,
    signal?: AbortSignal,
  ): Promise<T> {
    return withParcel(picture, (parcel) => call(async (api) => work(api, await parcel()), signal), signal);
  }

  /** It waits for an opening that is under way. A worker that has ended has nothing left to free. */
  function free(work: (api: Remote<Api>) => Promise<void>): void {
    if (!home) return;
    const { bridge, manifest } = home;
    manifest.then(() => bridge.callAtOnce(work)).catch(() => undefined);
  }

  function dispose(): void {
    disposed = true;
    free((api) => api.close(id));
  }

  const { scale, backbone, preprocessing, report } = await call(async (_, manifest) => manifest, opening).catch(
    (error: unknown) => {
      dispose();
      throw error;
    },
  );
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
    predict(picture, options) {
      const { cropped, signal } = options ?? {};
      return look(picture, (api, parcel) => api.predict(id, parcel, cropped), signal);
    },
    explain(picture, options) {
      const { cropped, signal } = options ?? {};
      return look(picture, (api, parcel) => api.explain(id, parcel, cropped), signal);
    },
    predictFaces: (picture, options) => look(picture, (api, parcel) => api.predictFaces(id, parcel), options?.signal),
    track: () => trackerOf({ id, look, free }),
    save: () => Promise.resolve(file instanceof Blob ? file : new Blob([file])),
    dispose,
  };
}

/** `age` is the model that we ship. Anything else is the address or the bytes of a `.rung` file. */
export async function loadModel(
  source: 'age' | string | URL | Blob,
  { backend = 'auto', signal }: BackendOptions = {},
): Promise<Model> {
  signal?.throwIfAborted();
  if (source instanceof Blob)
    return openModel(source, source instanceof File ? source.name : 'The model file', { backend, signal });
  // The worker starts, and fetches the detector, while the model downloads.
  const bridge = sharedBridge(backend);
  if (source === 'age') bridge.callAtOnce((api) => api.fetchFinderAhead()).catch(() => undefined);
  const url = source === 'age' ? assetUrl('models/age.rung') : String(source);
  const loading = download(url, ({ buffer }) => openModel(buffer, url, { backend, signal }));
  return abortable(loading, signal, (model) => model.dispose());
}
