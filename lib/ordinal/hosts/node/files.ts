/** Paths as files. Their bytes stay on the disk until they are read. */
import { openAsBlob, type Stats } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { FileInput } from '../../api';
import { messageOf, refuse, RungError } from '../../math/errors';
import { namesIn, onDisk } from './disk';
import { LazyFile } from './lazy-file';

/** Node's own files have a wrong size from 4 GB on, and a wrong slice from 2 GB on. */
const LARGEST_BLOB = 2 ** 31 - 1;
const CAUSES: Record<string, string> = {
  ENOENT: 'does not exist. Check the path',
  ENOTDIR: 'does not exist. Check the path',
  EACCES: 'may not be read by this user. Check its permissions',
};

export function isPath(address: string | URL): boolean {
  return !/^(https?|blob|data):/i.test(String(address));
}

export function isAddress(input: unknown): input is string | URL {
  return typeof input === 'string' || input instanceof URL;
}

export function pathOf(address: string | URL): string {
  return /^file:\/\//i.test(String(address)) ? fileURLToPath(address) : String(address);
}

function refusal(name: string, error: unknown): RungError {
  const cause = CAUSES[(error as { code?: string }).code ?? ''] ?? `cannot be read: ${messageOf(error)}`;
  return new RungError('bad-input', `${name} ${cause}.`, { cause: error });
}

function statOf(path: string, name: string): Promise<Stats> {
  return stat(onDisk(path)).catch((error: unknown) => Promise.reject(refusal(name, error)));
}

/** Reading a pipe or a device could wait for ever. */
export async function fileSize(path: string, name: string): Promise<number> {
  const stats = await statOf(path, name);
  if (stats.isFile()) return stats.size;
  refuse(`${name} is ${stats.isDirectory() ? 'a folder, ' : ''}not a file.`);
}

export async function readRange(
  path: string,
  name: string,
  start: number,
  end: number,
): Promise<Uint8Array<ArrayBuffer>> {
  const file = await open(onDisk(path)).catch((error: unknown) => Promise.reject(refusal(name, error)));
  try {
    const bytes = new Uint8Array(end - start);
    for (let done = 0; done < bytes.length;) {
      const { bytesRead } = await file.read(bytes, done, bytes.length - done, start + done);
      if (bytesRead === 0) refuse(`${name} changed while it was read. Try again.`);
      done += bytesRead;
    }
    return bytes;
  } finally {
    await file.close();
  }
}

async function fileAt(path: string, name: string): Promise<File> {
  const size = await fileSize(path, name);
  const place = resolve(path);
  if (size > LARGEST_BLOB) return new LazyFile(name, size, (start, end) => readRange(place, name, start, end));
  return new File([await openAsBlob(onDisk(place))], name);
}

export function openFile(file: string | URL): Promise<File>;
export function openFile(file: FileInput): Promise<Blob>;
export async function openFile(file: FileInput): Promise<Blob> {
  if (file instanceof Blob) return file;
  if (file instanceof Uint8Array) return new Blob([file as Uint8Array<ArrayBuffer>]);
  if (isAddress(file)) return fileAt(pathOf(file), pathOf(file));
  refuse(`${String(file)} is no file. Give a path, a Blob or a Uint8Array.`);
}

/** `above` holds the folders on the way here, since a link may lead back to one of them. */
async function* filesAt(path: string, name: string, above: readonly string[]): AsyncGenerator<File> {
  try {
    const stats = await statOf(path, name);
    if (!stats.isDirectory()) return yield await fileAt(path, name);
    const folder = `${stats.dev} ${stats.ino}`;
    if (above.includes(folder)) return;
    for (const entry of namesIn(path)) yield* filesAt(join(path, entry), `${name}/${entry}`, [...above, folder]);
  } catch (error) {
    // One file that cannot be opened, such as a broken link, is a problem of its own among the others.
    yield new LazyFile(name, 1, () => Promise.reject(error instanceof RungError ? error : refusal(name, error)));
  }
}

/** Each is named from the folder that holds them all, so `photos/` gives `photos/ripe/1.jpg` wherever it lies. */
export async function* openFiles(files: readonly FileInput[]): AsyncGenerator<File> {
  const paths = new Set(files.filter(isAddress).map((file) => resolve(pathOf(file))));
  let top = dirname([...paths][0] ?? '');
  for (const path of paths) while (top !== dirname(top) && !path.startsWith(top + sep)) top = dirname(top);
  for (const file of files) {
    if (!isAddress(file)) {
      yield file instanceof File ? file : new File([await openFile(file)], '');
      continue;
    }
    const path = resolve(pathOf(file));
    await statOf(path, pathOf(file));
    if (paths.delete(path)) yield* filesAt(path, relative(top, path).replaceAll(sep, '/') || basename(path), []);
  }
}
