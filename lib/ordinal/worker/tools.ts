/** What the worker does without a model of its own. */
import type { Model } from '../api';
import { refusesPicture } from '../core/errors';
import type { BackboneSource, Backend, ExportFormat } from '../core/types';
import { callShared } from './bridge';
import { parcelOf } from './parcel';

/** How many of the pictures show a face. One that cannot be read shows none. */
export async function countFaces(
  pictures: readonly Blob[],
  { backend = 'auto' }: { backend?: Backend } = {},
): Promise<number> {
  let count = 0;
  for (const picture of pictures) {
    try {
      if (await callShared(backend, async (api) => api.hasFace(await parcelOf(picture)))) count++;
    } catch (error) {
      if (!refusesPicture(error)) throw error;
    }
  }
  return count;
}

/** A zip of the model's graph, its labels and preprocessing, and code that uses them. */
export async function exportModel(model: Model, format: ExportFormat): Promise<Blob> {
  const file = await model.save();
  return callShared('auto', (api) => api.exportModel(file, format));
}

/** Fetches or reads a MobileNet, and gives it as a file for `train`'s `base`. */
export function importBackbone(source: BackboneSource): Promise<Blob> {
  // The worker would resolve a relative address against its own.
  const url = 'stock' in source ? source.stock.url : undefined;
  const resolved =
    'stock' in source && url ? { stock: { ...source.stock, url: new URL(url, location.href).href } } : source;
  return callShared('wasm', (api) => api.importBackbone(resolved));
}

/** The tensors that loaded models hold on a back end. It stays level however much they predict. */
export function tensorCount(backend: Backend = 'auto'): Promise<number> {
  return callShared(backend, (api) => api.tensorCount());
}
