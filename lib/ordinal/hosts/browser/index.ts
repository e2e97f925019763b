import { RungError } from '../../math/errors';
import type { WorkerHandle } from '../host';
import { assetUrl, newWorker } from './assets';

/** `Host` in a browser. */
export { assetUrl, configure } from './assets';
export { isPath, lendFiles, openFile, openFiles, takePicture } from './transfer';
export { clearWorkspace } from './workspace';

export function prepareNative(): never {
  throw new RungError('backend', '"native" works only under Node. Leave it out in a browser.');
}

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

/** Each worker holds a network and a few decoded photos, and a tab that takes much memory is closed. */
const MOST_WORKERS = 4;

export function cores(): number {
  return Math.min(MOST_WORKERS, navigator.hardwareConcurrency || 1);
}

/** `sdk/rung.js` can be imported where there are no workers, and still reads samples there. */
export function workersReadFiles(): boolean {
  return typeof Worker !== 'undefined';
}

export function startWorker(name: string, onEnd: (error: Error) => void): WorkerHandle {
  const worker = newWorker(name);
  worker.addEventListener('error', ({ message }) => {
    const way = 'Check the connection, and the address given to configure({ assets }).';
    onEnd(
      message ? new Error(message) : new RungError('download', `Cannot start ${assetUrl(`sdk/${name}.js`)}. ${way}`),
    );
  });
  // No event tells that a worker has died, but the lock that it holds for life is then free.
  worker.addEventListener('message', ({ data }: MessageEvent<{ lock?: string }>) => {
    if (data.lock)
      navigator.locks.request(data.lock, () => onEnd(new Error('The worker stopped'))).catch(() => undefined);
  });
  return { endpoint: worker, setBusy: () => undefined, terminate: () => worker.terminate() };
}

/** Keeps the screen on until `work` ends, where the browser allows it, since a dimmed screen soon suspends the page. */
export async function whileAwake<T>(work: () => Promise<T>): Promise<T> {
  if (typeof document === 'undefined' || !('wakeLock' in navigator)) return work();
  const locks: Promise<WakeLockSentinel | undefined>[] = [];
  // The browser takes the lock back whenever the page is hidden.
  const take = (): void => {
    // eslint-disable-next-line tscompat/tscompat -- Before iOS 18.4, only a page on the Home Screen lacks it.
    if (document.visibilityState === 'visible') locks.push(navigator.wakeLock.request('screen').catch(() => undefined));
  };
  document.addEventListener('visibilitychange', take);
  take();
  try {
    return await work();
  } finally {
    document.removeEventListener('visibilitychange', take);
    for (const lock of locks) lock.then((held) => held?.release()).catch(() => undefined);
  }
}
