/** `WorkerHost` under Node. */
import { totalmem } from 'node:os';
import { workerData } from 'node:worker_threads';
import { expose, type Endpoint } from 'comlink';
import type { Raster } from '../../images/loops';
import { loadSharp } from './package';

export { decode, fromPixels } from './decode';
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

export async function encodeJpeg({ width, height, data }: Raster): Promise<Blob> {
  const jpeg = loadSharp()(data, { raw: { width, height, channels: 3 } }).jpeg();
  return new Blob([new Uint8Array(await jpeg.toBuffer())], { type: 'image/jpeg' });
}
