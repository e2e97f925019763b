/** `WorkerHost` under Node. */
import { totalmem } from 'node:os';
import { workerData } from 'node:worker_threads';
import { expose, type Endpoint } from 'comlink';

export { decode, fromPixels } from './decode';
export { encodeJpeg } from './encode';
export { borrowFiles, receivePicture } from './transfer';

export async function serve(api: object): Promise<void> {
  expose(api, workerData as Endpoint);
}

/** Only a browser scrambles pixels, so there is nothing to test. */
export async function testDecoding(): Promise<void> {}

/** Node has no locks among threads, and no tab to be closed for its memory. `jobs` limits the workers. */
export function withSlots<T>(_count: number, _total: number, work: () => Promise<T>): Promise<T> {
  return work();
}

export function gigabytes(): number {
  return totalmem() / 2 ** 30;
}
