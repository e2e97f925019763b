/** A page has files and bytes, and no paths. */
import type { FileInput } from '../../api';
import { RungError } from '../../math/errors';

export const isPath: (address: string | URL) => boolean = () => false;

export async function openFile(file: FileInput): Promise<Blob> {
  if (file instanceof Blob) return file;
  if (file instanceof Uint8Array) return new Blob([file as Uint8Array<ArrayBuffer>]);
  throw new RungError('bad-input', `${String(file)} is no file. In a browser, give a File, a Blob or a Uint8Array.`);
}

export async function* openFiles(files: readonly FileInput[]): AsyncGenerator<File> {
  for (const file of files) yield file instanceof File ? file : new File([await openFile(file)], '');
}

/** A browser hands a worker a reference to a file, not its bytes. */
export function lendFiles(files: readonly Blob[]): unknown {
  return files;
}
