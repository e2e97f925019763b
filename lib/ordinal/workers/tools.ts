/** What the worker does without a model of its own. */
import type { Remote } from 'comlink';
import { lendFiles, openFiles, resolveUrl, takePicture } from '#host';
import type { BackendOptions, CallOptions, FileInput, Model } from '../api';
import { DEFAULTS } from '../math/defaults';
import { refusesPicture } from '../math/errors';
import type { BackboneSource, Backend, ExportFormat } from '../math/types';
import { callAlone, callShared, recovering } from './device';
import type { Api } from './worker';

function onOwnWorker<T>(work: (api: Remote<Api>) => Promise<T>, signal?: AbortSignal): Promise<T> {
  return recovering('wasm', (backend) => callAlone(backend, work, signal), signal);
}

/** How many of the pictures show a face. One that cannot be read shows none. */
export async function countFaces(
  pictures: readonly FileInput[],
  { backend = DEFAULTS.backend, signal }: BackendOptions = {},
): Promise<number> {
  signal?.throwIfAborted();
  let count = 0;
  for (const picture of pictures) {
    try {
      const found = takePicture(picture, (send) =>
        callShared(backend, async (api) => api.hasFace(await send()), signal),
      );
      if (await found) count++;
    } catch (error) {
      signal?.throwIfAborted();
      if (!refusesPicture(error)) throw error;
    }
  }
  return count;
}

/** A zip of the model's graph, its labels and preprocessing, and code that uses them. */
export async function exportModel(model: Model, format: ExportFormat, { signal }: CallOptions = {}): Promise<Blob> {
  const file = await model.save();
  return onOwnWorker((api) => api.exportModel(file, format), signal);
}

/** Fetches or reads a backbone, and gives it as a file for `train`'s `base`, or its `extraBackbone` if it is a DINOv2. */
export async function importBackbone(
  source: BackboneSource | { files: readonly FileInput[] },
  { signal }: CallOptions = {},
): Promise<Blob> {
  if ('files' in source) {
    const files: File[] = [];
    for await (const file of openFiles([...source.files])) files.push(file);
    return onOwnWorker((api) => api.importBackboneFiles(lendFiles(files)), signal);
  }
  const url = 'stock' in source ? source.stock.url : undefined;
  const resolved = 'stock' in source && url ? { stock: { ...source.stock, url: resolveUrl(url) } } : source;
  return onOwnWorker((api) => api.importBackbone(resolved), signal);
}

/** The tensors that loaded models hold on a back end. It stays level however much they predict. */
export function tensorCount(backend: Backend = 'auto'): Promise<number> {
  return callShared(backend, (api) => api.tensorCount());
}
