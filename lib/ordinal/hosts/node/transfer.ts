/** Files on their way to a worker. A Blob may be backed by a file, and Node cannot send such a one. */
import { resolve } from 'node:path';
import { proxy, transfer, type Remote } from 'comlink';
import type { Picture } from '../../api';
import { refuse, unreadable } from '../../math/errors';
import { checkPictureBytes } from '../../math/limits';
import type { Decoded, SentPicture } from '../host';
import { fileSize, isAddress, pathOf, readRange } from './files';
import { LazyFile } from './lazy-file';

type Bytes = Uint8Array<ArrayBuffer>;

const UNNAMED = 'the picture';

async function bytesOf(file: Blob, name: string): Promise<Bytes> {
  checkPictureBytes(file.size, name);
  const bytes = await file.arrayBuffer().catch((cause: unknown) => Promise.reject(unreadable(name, cause)));
  return new Uint8Array(bytes);
}

/** A path goes as it is, and the worker reads the file. */
export async function takePicture<T>(
  picture: Picture,
  use: (send: () => Promise<SentPicture>) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  signal?.throwIfAborted();
  if (isAddress(picture)) {
    const sent = { name: pathOf(picture), content: resolve(pathOf(picture)) };
    return use(async () => sent);
  }
  if (picture instanceof Uint8Array) {
    const sent = { name: UNNAMED, content: new Uint8Array(picture) };
    return use(async () => sent);
  }
  if (!(picture instanceof Blob))
    refuse('The picture cannot be read. Give its path, or its file as a Blob or a Uint8Array.');
  const name = (picture instanceof File && picture.name) || UNNAMED;
  return use(async () => {
    const content = await bytesOf(picture, name);
    return transfer({ name, content }, [content.buffer]);
  });
}

/** Not a true Blob, whose bytes the garbage collector does not count, and so frees late. */
export async function receivePicture({ name, content }: SentPicture): Promise<Blob | Decoded> {
  const read = async (path: string): Promise<Bytes> => {
    const size = await fileSize(path, name);
    checkPictureBytes(size, name);
    return readRange(path, name, 0, size);
  };
  const bytes = typeof content === 'string' ? await read(content) : (content as Bytes);
  return new LazyFile(name, bytes.length, async (start, end) => bytes.slice(start, end));
}

interface Lender {
  list(): { name?: string; size: number }[];
  read(index: number, start: number, end: number): Promise<ArrayBuffer>;
}

export function lendFiles(files: readonly Blob[]): unknown {
  return proxy<Lender>({
    list: () => files.map((file) => ({ name: file instanceof File ? file.name : undefined, size: file.size })),
    async read(index, start, end) {
      const bytes = await files[index].slice(start, end).arrayBuffer();
      return transfer(bytes, [bytes]);
    },
  });
}

export async function borrowFiles(lent: unknown): Promise<readonly Blob[]> {
  const lender = lent as Remote<Lender>;
  return (await lender.list()).map(
    ({ name = '', size }, index) =>
      new LazyFile(name, size, async (start, end) => new Uint8Array(await lender.read(index, start, end))),
  );
}
