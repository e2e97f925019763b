/** `Host` in a browser. */
export { assetUrl, configure } from './assets';
export { isPath, lendFiles, openFile, openFiles } from './files';
export { cores, startWorker, workersReadFiles } from './start-worker';
export { takePicture } from './transfer';
export { whileAwake } from './wake-lock';
export { clearWorkspace } from './workspace';

export function resolveUrl(address: string): string {
  return new URL(address, location.href).href;
}

export function fetchAsset(url: string, cache?: RequestCache): Promise<Response> {
  // Another server need not learn which page asks.
  return fetch(url, { cache, referrerPolicy: 'same-origin' });
}

export function reportError(error: unknown): void {
  globalThis.reportError(error);
}
