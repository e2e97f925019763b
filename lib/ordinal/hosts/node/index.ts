/** `Host` under Node. Importing it does nothing, so a server's bundler can take it in. */
import { readFile, rm } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { pathToFileURL } from 'node:url';
import threads from 'node:worker_threads';
import type { Endpoint } from 'comlink';
import type { Host, WorkerHandle } from '../host';
import { isPath, pathOf } from './files';
import { inPackage, loadSharp } from './package';
import { workspaceFolder } from './store';

export { isPath, openFile, openFiles } from './files';
export { prepareNative } from './native';
export { lendFiles, takePicture } from './transfer';

/** Deletes the features and the checkpoint that runs with this `workspace` have kept. */
export function clearWorkspace(name: string): Promise<void> {
  return rm(workspaceFolder(name), { recursive: true, force: true });
}

export function whileAwake<T>(work: () => Promise<T>): Promise<T> {
  return work();
}

export function reportError(error: unknown): void {
  console.error(error);
}

export function cores(): number {
  return availableParallelism();
}

export function workersReadFiles(): boolean {
  return false;
}

export function startWorker(name: string, onEnd: (error: Error) => void): WorkerHandle {
  // The main thread must hold sharp's libraries, or the first worker to end unloads them under the others.
  loadSharp();
  const { port1: near, port2: far } = new threads.MessageChannel();
  const worker = new threads.Worker(inPackage('dist', 'node', `${name}.js`), {
    workerData: far,
    transferList: [far],
    // The program's own flags, such as --input-type or --import, are not meant for our workers.
    execArgv: [],
    // What a decoder logs must not land among the program's results.
    stdout: true,
  });
  worker.on('error', onEnd).on('exit', () => onEnd(new Error('The worker stopped')));
  return {
    endpoint: near as unknown as Endpoint,
    setBusy(busy) {
      for (const each of [worker, near]) each[busy ? 'ref' : 'unref']();
    },
    terminate: () => void worker.terminate(),
  };
}

let configured: string | undefined;

export function resolveUrl(address: string): string {
  return isPath(address) ? pathToFileURL(pathOf(address)).href : address;
}

/** `assets` is the folder that holds `sdk/` and `models/`: the root of a built site. */
export function configure({ assets }: { assets: string | URL }): void {
  configured = String(assets);
}

/** The kernels and the models are the built site's, in the package. */
export function assetUrl(path: string): string {
  return resolveUrl(configured ?? inPackage('out')).replace(/\/?$/, '/') + path;
}

/** Node's `fetch` reads no file, and has no cache. */
export const fetchAsset: Host['fetchAsset'] = async (url) =>
  isPath(url) ? new Response(await readFile(pathOf(url))) : fetch(url);
