/** Reads the small zips that hold a model or a backbone. */
import { messageOf, RungError, unreachable } from '../math/errors';
import { LIMITS, tooLarge } from '../math/limits';
import { storedEntries } from './zip/shortcuts';

const JSON_BYTES = 10_000_000;

/** What was downloaded stays bytes, as a blob would cost two more copies between the browser's processes. */
export type ArchiveFile = Blob | ArrayBuffer;

export interface Archive {
  readonly name: string;
  has(entry: string): boolean;
  bytes(entry: string): Promise<Uint8Array>;
  json(entry: string): Promise<unknown>;
}

export function damaged(name: string, cause: string): RungError {
  return new RungError('bad-input', `${name} is damaged or is no Rung model: ${cause}. Get a fresh copy of it.`);
}

export function checkSize(name: string, size: number): void {
  if (size > LIMITS.modelBytes) throw tooLarge(name);
}

function readWhole(file: Blob, name: string): Promise<ArrayBuffer> {
  checkSize(name, file.size);
  return file.arrayBuffer().catch((error: unknown) => {
    throw damaged(name, `it cannot be read (${messageOf(error)})`);
  });
}

export async function openArchive(file: ArchiveFile, name: string): Promise<Archive> {
  const whole = 'byteLength' in file ? file : await readWhole(file, name);
  const entries =
    storedEntries(whole, name) ??
    (await (await import('./zip/read').catch(unreachable)).listZip(new Blob([whole]), name));
  async function bytes(wanted: string, limit: number = LIMITS.modelBytes): Promise<Uint8Array> {
    const entry = entries.find((each) => each.name === wanted);
    if (!entry) throw damaged(name, `it holds no ${wanted}`);
    return entry.bytes(limit);
  }
  return {
    name,
    has: (wanted) => entries.some((each) => each.name === wanted),
    bytes,
    async json(wanted) {
      const text = new TextDecoder().decode(await bytes(wanted, JSON_BYTES));
      try {
        return JSON.parse(text) as unknown;
      } catch {
        throw damaged(name, `${wanted} is not JSON`);
      }
    },
  };
}
