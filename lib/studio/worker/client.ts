/** The page's calls to the studio's worker, with the reads and writes of the store that they need. */
import { proxy, type Remote } from 'comlink';
import type { Problem } from '../../ordinal/basics';
import { Bridge } from '../../ordinal/embedding';
import type { OnProgress } from '../progress';
import { sourceParts } from '../project/boxes';
import type { Contents, FinishedRun } from '../project/records';
import { gatherBackup, storeBackup } from '../store/backups';
import { readFile, readStoredThumbnail, saveThumbnail } from '../store/files';
import { prepareOnPool } from './photo-pool';
import type { Named, Prepared, Rendering, StudioApi } from './studio-worker';

/** The longer side of a picture that is shown large, in pixels. */
const PREVIEW = 1024;

/** The `sourceOf` an item, or a file. */
export type PictureSource = string | Blob;

let running: Bridge<StudioApi> | undefined;

/** After a worker has failed, the next call starts another. */
function call<T>(work: (api: Remote<StudioApi>) => Promise<T>): Promise<T> {
  if (!running || running.closed) running = new Bridge('studio-worker');
  return running.call(work);
}

/** Hashes and thumbnails for the first of the pictures: at least one, and as many as take a moment. */
export function preparePictures(pictures: readonly Named[]): Promise<Prepared[]> {
  const plain = pictures.map(({ name, image }) => ({ name, image }));
  return prepareOnPool(plain, (some) => call((api) => api.prepare(some)));
}

export function hashFile(file: Blob): Promise<string> {
  return call((api) => api.hash(file));
}

/** A thumbnail of a picture in any format that Rung reads. */
export async function makeThumbnail(image: Blob, name: string): Promise<Blob> {
  return (await call((api) => api.render(image, name))).blob;
}

/** Those of boxes, and of a restored project, are made as they are first shown. */
async function remakeThumbnail(source: string): Promise<ArrayBuffer> {
  const made = await (await render(source)).blob.arrayBuffer();
  // If storage is full, it is made again next time.
  saveThumbnail(source, made).catch(() => undefined);
  return made;
}

export async function readThumbnailBytes(source: string): Promise<ArrayBuffer> {
  return (await readStoredThumbnail(source)) ?? remakeThumbnail(source);
}

/** Those of files outside the project. As blobs, they are the browser's to keep in memory or on disk. */
const fileThumbnails = new WeakMap<Blob, Blob>();

async function thumbnailBytesOf(file: Blob): Promise<ArrayBuffer> {
  const thumbnail = fileThumbnails.get(file) ?? (await makeThumbnail(file, 'The picture'));
  fileThumbnails.set(file, thumbnail);
  return thumbnail.arrayBuffer();
}

/** As a data address. Each blob address would hold up the page for a round trip to the browser's main process. */
export async function readThumbnail(source: PictureSource): Promise<string> {
  const bytes = new Uint8Array(
    await (typeof source === 'string' ? readThumbnailBytes(source) : thumbnailBytesOf(source)),
  );
  return `data:image/jpeg;base64,${btoa(Reflect.apply(String.fromCharCode, undefined, bytes) as string)}`;
}

async function render(source: PictureSource, side?: number): Promise<Rendering> {
  const { hash, region } = sourceParts(typeof source === 'string' ? source : '');
  const file = typeof source === 'string' ? await readFile(hash) : source;
  return call((api) => api.render(file, 'The picture', side, region));
}

/** A box is cut out, as a JPEG. */
export async function fileOf(source: PictureSource): Promise<Blob> {
  if (typeof source !== 'string') return source;
  return sourceParts(source).region ? (await render(source, Infinity)).blob : readFile(source);
}

/** An upright JPEG whose longer side is at most `side`. */
export function readPreview(source: PictureSource, side: number = PREVIEW): Promise<Rendering> {
  return render(source, side);
}

export async function backUpProject(
  contents: Contents,
  unstored: FinishedRun | undefined,
  onProgress: OnProgress,
): Promise<Blob> {
  const backup = await gatherBackup(contents, unstored);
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
