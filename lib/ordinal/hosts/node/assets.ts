/** The kernels and the models are the built site's, in the package. */
import { readFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import type { Host } from '../host';
import { isPath, pathOf } from './files';
import { inPackage } from './package';

let configured: string | undefined;

export function resolveUrl(address: string): string {
  return isPath(address) ? pathToFileURL(pathOf(address)).href : address;
}

/** `assets` is the folder that holds `sdk/` and `models/`: the root of a built site. */
export function configure({ assets }: { assets: string | URL }): void {
  configured = String(assets);
}

export function assetUrl(path: string): string {
  return resolveUrl(configured ?? inPackage('out')).replace(/\/?$/, '/') + path;
}

/** Node's `fetch` reads no file, and has no cache. */
export const fetchAsset: Host['fetchAsset'] = async (url) =>
  isPath(url) ? new Response(await readFile(pathOf(url))) : fetch(url);
