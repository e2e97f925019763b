/** The weights that the site serves. */
import type { Weights } from '../core/mobilenet';
import { FaceFinder } from '../faces/finder';
import { ownBackbone } from '../formats/backbone-file';
import { download } from '../formats/download';
import { readSafetensors, type WeightFile } from '../formats/safetensors';
import type { Kernels } from '../network/kernels';

function fetchWeights(folder: string, name: string): Promise<WeightFile> {
  const url = `${folder}${name}.safetensors`;
  return download(url, async (file) => readSafetensors(new Uint8Array(await file.arrayBuffer()), url));
}

/** `folder` is the address of `models/`. */
export async function fetchBackbone(folder: string): Promise<Weights> {
  return ownBackbone((await fetchWeights(folder, 'mobilenet-v2')).weights, `${folder}mobilenet-v2.safetensors`).weights;
}

export async function fetchFinder(folder: string, kernels: Kernels): Promise<FaceFinder> {
  const [short, full] = await Promise.all([
    fetchWeights(folder, 'blazeface-short'),
    fetchWeights(folder, 'blazeface-full'),
  ]);
  return new FaceFinder(kernels, { short, full });
}
