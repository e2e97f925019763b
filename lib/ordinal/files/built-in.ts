/** The weights that the site serves. */
import type { Weights } from '../models/mobilenet-v2';
import { ownBackbone } from './backbone-file';
import { download } from './download';
import { readSafetensors, type WeightFile } from './safetensors';

/** `folder` is the address of `models/`. */
export function fetchWeights(folder: string, name: string): Promise<WeightFile> {
  const url = `${folder}${name}.safetensors`;
  return download(url, (bytes) => readSafetensors(bytes, url));
}

export async function fetchBackbone(folder: string): Promise<Weights> {
  return ownBackbone((await fetchWeights(folder, 'mobilenet-v2')).weights, `${folder}mobilenet-v2.safetensors`).weights;
}
