/** The studio's heavy work on files: hashes, thumbnails and backups. */
import { expose } from 'comlink';
import { messageOf, RungError, scaledBox, WHOLE } from '../../ordinal/basics';
import { LARGE_PHOTO, shortcutsToShow, testDecoding, withPicture } from '../../ordinal/decoding';
import { sha256 } from '../../ordinal/formats';
import type { OnProgress } from '../progress';
import type { Backup } from '../project/records';

export interface Rendering {
  blob: Blob;
  width: number;
  height: number;
}

export interface Named {
  name: string;
  image: Blob;
}

/** A large photo that had to be decoded in full also gets a small `copy`, so that a run need not do that again. */
export type Prepared = { hash: string; thumbnail: ArrayBuffer; copy?: ArrayBuffer } | { problem: string };

/** The longer side of a thumbnail, in pixels. */
const THUMBNAIL = 192;
/** The shorter side of a copy. No input is as large. */
const COPY = 768;
/** How long a batch may take. What is done by then gets saved and shown, however large the pictures are. */
const BATCH_MS = 600;
/** Small files spend most of their time waiting to be read, so they go in groups. A photo goes alone, to keep to the deadline. */
const GROUP_SIZE = 8;
const SMALL_FILE = 64_000;

let decoding: Promise<void> | undefined;

/** Where the browser scrambles canvases, a thumbnail would be noise, and would be stored so. */
function canRender(): Promise<void> {
  return (decoding ??= testDecoding());
}

async function shrunk(bitmap: ImageBitmap, factor: number, quality: number, region = WHOLE): Promise<Rendering> {
  const box = scaledBox(region, bitmap);
  const [width, height] = [box.width, box.height].map((length) => Math.ceil(length * Math.min(1, factor)));
  const canvas = new OffscreenCanvas(width, height);
  // Kept off the GPU, which would have to take in the whole photo only to give back a thumbnail.
  const context = canvas.getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('The browser gave no canvas');
  Object.assign(context, { fillStyle: 'white', imageSmoothingQuality: 'medium' });
  context.fillRect(0, 0, width, height);
  context.drawImage(bitmap, box.x, box.y, box.width, box.height, 0, 0, width, height);
  return { blob: await canvas.convertToBlob({ type: 'image/jpeg', quality }), width, height };
}

function shown(bitmap: ImageBitmap, side: number, region = WHOLE): Promise<Rendering> {
  const { width, height } = scaledBox(region, bitmap);
  return shrunk(bitmap, side / Math.max(width, height), region === WHOLE ? 0.82 : 0.92, region);
}

/** An upright JPEG of the region, whose longer side is at most `side`. */
async function render(file: Blob, name: string, side = THUMBNAIL, region = WHOLE): Promise<Rendering> {
  await canRender();
  return withPicture(
    file,
    name,
    ({ bitmap }) => shown(bitmap, side, region),
    shortcutsToShow(side / Math.max(region.width, region.height)),
  );
}

async function smallPictures({
  bitmap,
}: {
  bitmap: ImageBitmap;
}): Promise<{ thumbnail: ArrayBuffer; copy?: ArrayBuffer }> {
  const { width, height } = bitmap;
  const thumbnail = await (await shown(bitmap, THUMBNAIL)).blob.arrayBuffer();
  if (width * height <= LARGE_PHOTO) return { thumbnail };
  return { thumbnail, copy: await (await shrunk(bitmap, COPY / Math.min(width, height), 1)).blob.arrayBuffer() };
}

async function prepareOne({ name, image }: Named): Promise<Prepared> {
  try {
    const small = await withPicture(image, name, smallPictures, shortcutsToShow(THUMBNAIL));
    return { hash: await sha256(image), ...small };
  } catch (error) {
    const unreadable = `${name} could not be read (${messageOf(error)}). Add it again.`;
    return { problem: error instanceof RungError ? error.message : unreadable };
  }
}

/** Prepares the first of the pictures, and as many more as there is time for. */
async function prepare(pictures: readonly Named[]): Promise<Prepared[]> {
  // One refusal for them all, since no picture is at fault.
  await canRender();
  const deadline = performance.now() + BATCH_MS;
  const prepared: Prepared[] = [];
  do {
    const next = pictures.slice(prepared.length, prepared.length + GROUP_SIZE);
    const group = next.every(({ image }) => image.size < SMALL_FILE) ? next : next.slice(0, 1);
    prepared.push(...(await Promise.all(group.map(prepareOne))));
  } while (prepared.length < pictures.length && performance.now() < deadline);
  return prepared;
}

/** A message for each of many thousand files would keep the page busy. */
function throttled(report: OnProgress): OnProgress {
  return (done, total) => void (done % Math.ceil(total / 100) === 0 && report(done, total));
}

const api = {
  render,
  prepare,
  hash: sha256,
  writeBackup: async (backup: Backup, report: OnProgress) =>
    (await import('../store/backup-file')).writeBackup(backup, throttled(report)),
  readBackup: async (file: Blob, name: string, report: OnProgress) =>
    (await import('../store/backup-file')).readBackup(file, name, throttled(report)),
};

export type StudioApi = typeof api;

expose(api);
