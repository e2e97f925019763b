/** The weights that the site serves. */
import { BUILT_IN_KIND, type OwnBackbone } from '../models/backbone';
import { ownBackbone } from './backbone-file';
import { download } from './download';
import { readSafetensors, type WeightFile } from './safetensors';

/** `folder` is the address of `models/`. */
export function fetchWeights(folder: string, name: string): Promise<WeightFile> {
  const url = `${folder}${name}.safetensors`;
  return download(url, (bytes) => readSafetensors(bytes, url));
}

export async function fetchBackbone(folder: string): Promise<OwnBackbone> {
  return ownBackbone((await fetchWeights(folder, BUILT_IN_KIND)).weights, `${folder}${BUILT_IN_KIND}.safetensors`);
}

/** Beside the models: whose weights they hold, and under which terms. */
export const WEIGHT_LICENCES = 'licences.txt';
