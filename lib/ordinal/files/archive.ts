/** Reads the small zips that hold a model or a backbone. */
import CRC32 from 'crc-32';
import { messageOf, RungError, unreachable } from '../math/errors';
import { LIMITS, tooLarge } from '../math/limits';
import { dataStart, plainRecords, STORED } from './zip/directory';

const JSON_BYTES = 10_000_000;

/** What was downloaded stays bytes, as a blob would cost two more copies between the browser's processes. */
export type ArchiveFile = Blob | ArrayBuffer;

export interface Archive {
  readonly name: string;
  has(entry: string): boolean;
  bytes(entry: string): Promise<Uint8Array>;
  json(entry: string): Promise<unknown>;
}

interface Entry {
  readonly name: string;
  readonly size: number;
  read(): Promise<Uint8Array>;
}

export function damaged(name: string, cause: string): RungError {
  return new RungError('bad-input', `${name} is damaged or is no Rung model: ${cause}. Get a fresh copy of it.`);
}

export function checkSize(name: string, size: number, limit: number = LIMITS.modelBytes): void {
  if (size > limit) throw tooLarge(name, limit);
}

/** The entries of a zip as we write it, with nothing packed. Reading those needs no zip.js, which is slow to load. */
function storedEntries(zip: ArrayBuffer): Entry[] | undefined {
  const records = plainRecords(zip);
  if (records.length === 0 || records.some(({ method }) => method !== STORED)) return undefined;
  return records.map(({ name, size, offset, checksum }) => ({
    name,
    size,
    async read() {
      const bytes = new Uint8Array(zip, dataStart(zip, offset), size);
      if (CRC32.buf(bytes) >>> 0 !== checksum) throw new Error('its checksum is wrong');
      return bytes;
    },
  }));
}

/** The entries of a zip that another program has packed. */
async function packedEntries(zip: Blob, name: string): Promise<Entry[]> {
  const { listZip } = await import('./zip/read').catch(unreachable);
  const entries = await listZip(zip, name).catch(() => {
    throw damaged(name, 'it is not a whole zip file');
  });
  return entries.map(({ name: entry, size, extract }) => ({
    name: entry,
    size,
    read: async () => new Uint8Array(await (await extract()).arrayBuffer()),
  }));
}

function readWhole(file: Blob, name: string): Promise<ArrayBuffer> {
  checkSize(name, file.size);
  return file.arrayBuffer().catch((error: unknown) => {
    throw damaged(name, `it cannot be read (${messageOf(error)})`);
  });
}

export async function openArchive(file: ArchiveFile, name: string): Promise<Archive> {
  const whole = file instanceof Blob ? await readWhole(file, name) : file;
  const entries = storedEntries(whole) ?? (await packedEntries(new Blob([whole]), name));
  async function bytes(wanted: string, limit?: number): Promise<Uint8Array> {
    const entry = entries.find((each) => each.name === wanted);
    if (!entry) throw damaged(name, `it holds no ${wanted}`);
    // Unpacking stops at the size that the entry declares.
    checkSize(`${wanted} in ${name}`, entry.size, limit);
    return entry.read().catch((error: unknown) => {
      throw damaged(name, `${wanted} does not unpack (${messageOf(error)})`);
    });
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
