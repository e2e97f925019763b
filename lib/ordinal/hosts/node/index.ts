/** `Host` under Node. Importing it does nothing, so a server's bundler can take it in. */
import { rm } from 'node:fs/promises';
import { workspaceFolder } from './store';

export { assetUrl, configure, fetchAsset, resolveUrl } from './assets';
export { isPath, openFile, openFiles } from './files';
export { cores, startWorker, workersReadFiles } from './start-worker';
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
