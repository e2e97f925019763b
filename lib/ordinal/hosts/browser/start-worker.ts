import { RungError } from '../../math/errors';
import type { WorkerHandle } from '../host';
import { assetUrl, newWorker } from './assets';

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
