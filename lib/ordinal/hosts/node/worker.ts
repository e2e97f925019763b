/** `WorkerHost` under Node. */
import { totalmem } from 'node:os';
import { workerData } from 'node:worker_threads';
import { expose, type Endpoint } from 'comlink';
import type { WorkerHost } from '../host';

export { decode, fromPixels } from './decode';
export { borrowFiles, receivePicture } from './transfer';

export async function serve(api: object): Promise<void> {
  expose(api, workerData as Endpoint);
}

/** Nothing stands between sharp and the pixels. */
export async function testDecoding(): Promise<void> {}

export const startGpu: WorkerHost['startGpu'] = async () => 'Node has no WebGL';

export function gigabytes(): number {
  return totalmem() / 2 ** 30;
}
