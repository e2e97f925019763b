/** Takes a picture as it is at the call, and gives a copy of that to each try at sending it to a worker. */
import { transfer } from 'comlink';
import type { FileInput, Picture } from '../../api';
import { messageOf, refuse, RungError } from '../../math/errors';
import { abortable } from '../abortable';
import type { SentPicture } from '../host';

export const isPath: (address: string | URL) => boolean = () => false;

export async function openFile(file: FileInput): Promise<Blob> {
  if (file instanceof Blob) return file;
  if (file instanceof Uint8Array) return new Blob([file as Uint8Array<ArrayBuffer>]);
  refuse(`${String(file)} is no file. In a browser, give a File, a Blob or a Uint8Array.`);
}

export async function* openFiles(files: readonly FileInput[]): AsyncGenerator<File> {
  for (const file of files) yield file instanceof File ? file : new File([await openFile(file)], '');
}

/** A browser hands a worker a reference to a file, not its bytes. */
export function lendFiles(files: readonly Blob[]): unknown {
  return files;
}

const UNNAMED = 'the picture';

/** `createImageBitmap` takes the pixels before it returns, so nothing may be awaited ahead of it. */
async function snapshotOf(picture: Exclude<Picture, FileInput>): Promise<ImageBitmap> {
  try {
    if (typeof HTMLImageElement !== 'undefined' && picture instanceof HTMLImageElement && !picture.complete)
      await picture.decode();
    return await createImageBitmap(picture);
  } catch (error) {
    const way = 'Give a file, or an image, canvas or video that has loaded';
    refuse(`The picture cannot be read: ${messageOf(error)} ${way}.`);
  }
}

/** Only a transfer tells whether a bitmap is tainted, without a look at its pixels. */
function untainted(bitmap: ImageBitmap): ImageBitmap {
  try {
    return structuredClone(bitmap, { transfer: [bitmap] });
  } catch (cause) {
    bitmap.close();
    const way = 'Serve it with CORS and set crossOrigin on its element, or give its file';
    throw new RungError('bad-input', `The picture holds pixels from another site, which cannot be read. ${way}.`, {
      cause,
    });
  }
}

/** A file goes to the worker as it is. Anything else is copied at once, so the caller's own stays theirs to change. */
export async function takePicture<T>(
  picture: Picture,
  use: (send: () => Promise<SentPicture>) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  signal?.throwIfAborted();
  if (
    picture instanceof Blob ||
    picture instanceof Uint8Array ||
    picture instanceof URL ||
    typeof picture === 'string'
  ) {
    const content = await openFile(picture);
    return use(async () => ({ name: content instanceof File ? content.name : UNNAMED, content }));
  }
  const snapshot = untainted(await abortable(snapshotOf(picture), signal, (late) => late.close()));
  try {
    return await use(async () => {
      const copy = await snapshotOf(snapshot);
      return transfer({ name: UNNAMED, content: copy }, [copy]);
    });
  } finally {
    snapshot.close();
  }
}
