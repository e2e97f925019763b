/** The calls that keep no model open in a worker. */
import type { Remote } from 'comlink';
import { assetUrl, lendFiles, openFiles, resolveUrl, takePicture } from '#host';
import type { BackendOptions, CallOptions, FileInput, Model } from '../api';
import type { BoxFormat, BoxSet, ReadOptions, ReadResult } from '../dataset/types';
import type { SiteText } from '../files/site/page';
import { DEFAULTS } from '../math/defaults';
import { refuse, refusesPicture } from '../math/errors';
import type { BackboneSource, Backend, ExportFormat } from '../math/types';
import { Bridge } from './bridge';
import { callAlone, callShared, recovering } from './device';
import type { SiteWorker } from './site-worker';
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

/** A zip of the pictures and their boxes, which `readSamples` reads back. See docs/pictures-and-labels.md. */
export async function exportBoxes(set: BoxSet, format: BoxFormat, { signal }: CallOptions = {}): Promise<Blob> {
  return (await import('./samples-client')).exportInWorker(set, format, signal);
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

/** A zip of a finished predictor page for the model, with `index.html` at its root. See docs/publishing.md. */
export async function exportSite(model: Model, { title, description, signal }: SiteText & CallOptions): Promise<Blob> {
  if (typeof title !== 'string' || typeof (description ?? '') !== 'string')
    refuse('A site needs a text as its title, and as its description if it has one.');
  const bytes = new Uint8Array(await (await model.save()).arrayBuffer());
  const site = { title, description, model: bytes, faces: model.faces, tfjs: model.stock || model.extraBackbone };
  signal?.throwIfAborted();
  return new Bridge<SiteWorker>('site').callOnce((zipSite) => zipSite(site, assetUrl('')), signal);
}

/**
 * Pictures, label tables and zips, in any mix. A file's path is its webkitRelativePath, else its name. Under Node,
 * a path may name a file or a folder.
 */
export async function readSamples(files: Iterable<FileInput>, options?: ReadOptions): Promise<ReadResult> {
  // An input's list of files is live, and is often cleared as soon as this call returns. A text is one path.
  const list = typeof files === 'string' ? [files] : [...files];
  return (await import('./samples-client')).readInWorker(list, options);
}
