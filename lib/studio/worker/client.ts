/** The near side of the studio's worker, joined to the store. */
import { proxy, type Remote } from 'comlink';
import type { Problem } from '../../ordinal/math/types';
import type { OnProgress } from '../store/backup-file';
import { gatherBackup, storeBackup } from '../store/backups';
import { readFile, readStoredThumbnail, saveThumbnail } from '../store/files';
import { Bridge } from '../../ordinal/workers/bridge';
import type { Named, Prepared, Rendering, StudioApi } from './studio-worker';

/** The longer side of a picture that is shown large, in pixels. */
const PREVIEW = 1024;

let running: Bridge<StudioApi> | undefined;

/** After a worker has failed, the next call starts another. */
function call<T>(work: (api: Remote<StudioApi>) => Promise<T>): Promise<T> {
  if (!running || running.closed) running = new Bridge('studio-worker');
  return running.call(work);
}

/** Hashes and thumbnails for the first of the pictures: at least one, and as many as take a moment. */
export function preparePictures(pictures: readonly Named[]): Promise<Prepared[]> {
  return call((api) => api.prepare(pictures.map(({ name, image }) => ({ name, image }))));
}

export function hashFile(file: Blob): Promise<string> {
  return call((api) => api.hash(file));
}

/** A thumbnail of a picture in any format that Rung reads. */
export async function makeThumbnail(image: Blob, name: string): Promise<Blob> {
  return (await call((api) => api.render(image, name))).blob;
}

/** A backup holds no thumbnails, so those of a restored project are made as they are first shown. */
async function remakeThumbnail(hash: string): Promise<ArrayBuffer> {
  const made = await (await makeThumbnail(await readFile(hash), 'The picture')).arrayBuffer();
  // Without room to keep it, it is made again next time.
  saveThumbnail(hash, made).catch(() => undefined);
  return made;
}

/** As a data address. Each blob address would hold up the page for a round trip to the browser's main process. */
export async function readThumbnail(hash: string): Promise<string> {
  const bytes = new Uint8Array((await readStoredThumbnail(hash)) ?? (await remakeThumbnail(hash)));
  return `data:image/jpeg;base64,${btoa(Reflect.apply(String.fromCharCode, undefined, bytes) as string)}`;
}

export async function readPreview(hash: string): Promise<Rendering> {
  const file = await readFile(hash);
  return call((api) => api.render(file, 'The picture', PREVIEW));
}

export async function backUpProject(projectId: string, onProgress: OnProgress): Promise<Blob> {
  const backup = await gatherBackup(projectId);
  return call((api) => api.writeBackup(backup, proxy(onProgress)));
}

/** Makes a new project from a backup. `problems` lists what in it was damaged and left out. */
export async function restoreProject(
  file: File,
  onProgress: OnProgress,
): Promise<{ projectId: string; problems: Problem[] }> {
  const { problems, ...backup } = await call((api) => api.readBackup(file, file.name, proxy(onProgress)));
  return { projectId: await storeBackup(backup), problems };
}
