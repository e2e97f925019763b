/** `WorkerHost` under Node. */
import { workerData } from 'node:worker_threads';
import { expose, type Endpoint } from 'comlink';

export { decode, fromPixels } from './decode';
export { encodeJpeg } from './encode';
export { borrowFiles, receivePicture } from './transfer';

export async function serve(api: object): Promise<void> {
  expose(api, workerData as Endpoint);
}

/** Nothing stands between sharp and the pixels. */
export async function testDecoding(): Promise<void> {}
