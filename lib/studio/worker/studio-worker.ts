/** The studio's heavy work on files: hashes, thumbnails and backups. */
import { expose } from 'comlink';
import { messageOf, RungError } from '../../ordinal/math/errors';
import type { Backup } from '../project/types';
import type { OnProgress } from '../store/backup-file';
import { sha256 } from '../../ordinal/files/hash';
import { shortcutsToShow, withPicture } from '../../ordinal/images/decode';
import { testDecoding } from '../../ordinal/hosts/browser/test-decoding';
import '../../ordinal/workers/errors';

export interface Rendering {
  blob: Blob;
  width: number;
  height: number;
}

export interface Named {
  name: string;
  image: Blob;
}

export type Prepared = { hash: string; thumbnail: ArrayBuffer } | { problem: string };

/** The longer side of a thumbnail, in pixels. */
const THUMBNAIL = 192;
/** How long a batch may take. What is done by then gets saved and shown, however large the pictures are. */
const BATCH_MS = 600;
/** Small files spend most of their time waiting to be read, so they go in groups. A photo goes alone, to keep to the deadline. */
const TOGETHER = 8;
const SMALL_FILE = 64_000;

let decoding: Promise<void> | undefined;

/** Where the browser scrambles canvases, a thumbnail would be noise, and would be stored so. */
function canRender(): Promise<void> {
  return (decoding ??= testDecoding());
}

/** An upright JPEG whose longer side is at most `side`. */
async function render(file: Blob, name: string, side = THUMBNAIL): Promise<Rendering> {
  await canRender();
  const draw = async ({ bitmap }: { bitmap: ImageBitmap }): Promise<Rendering> => {
    const factor = Math.min(1, side / Math.max(bitmap.width, bitmap.height));
    const [width, height] = [bitmap.width, bitmap.height].map((length) => Math.ceil(length * factor));
    const canvas = new OffscreenCanvas(width, height);
    // Kept off the GPU, which would have to take in the whole photo only to give back a thumbnail.
    const context = canvas.getContext('2d', { willReadFrequently: true });
    if (!context) throw new Error('The browser gave no canvas');
    Object.assign(context, { fillStyle: 'white', imageSmoothingQuality: 'medium' });
    context.fillRect(0, 0, width, height);
    context.drawImage(bitmap, 0, 0, width, height);
    return { blob: await canvas.convertToBlob({ type: 'image/jpeg', quality: 0.82 }), width, height };
  };
  return withPicture(file, name, draw, shortcutsToShow(side));
}

async function prepareOne({ name, image }: Named): Promise<Prepared> {
  try {
    const thumbnail = await (await render(image, name)).blob.arrayBuffer();
    return { hash: await sha256(image), thumbnail };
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
    const next = pictures.slice(prepared.length, prepared.length + TOGETHER);
    const group = next.every(({ image }) => image.size < SMALL_FILE) ? next : next.slice(0, 1);
    prepared.push(...(await Promise.all(group.map(prepareOne))));
  } while (prepared.length < pictures.length && performance.now() < deadline);
  return prepared;
}

/** A message for each of many thousand files would keep the page busy. */
function sparing(report: OnProgress): OnProgress {
  return (done, total) => void (done % Math.ceil(total / 100) === 0 && report(done, total));
}

const api = {
  render,
  prepare,
  hash: sha256,
  writeBackup: async (backup: Backup, report: OnProgress) =>
    (await import('../store/backup-file')).writeBackup(backup, sparing(report)),
  readBackup: async (file: Blob, name: string, report: OnProgress) =>
    (await import('../store/backup-file')).readBackup(file, name, sparing(report)),
};

export type StudioApi = typeof api;

expose(api);
