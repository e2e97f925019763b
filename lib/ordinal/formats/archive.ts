/** Small zips that are read and written whole: models, backbones and exports. */
import { BlobReader, Uint8ArrayWriter, ZipReader, ZipWriter } from '@zip.js/zip.js/lib/zip-core-native.js';
import { messageOf, RungError } from '../core/errors';
import { LIMITS, tooLarge } from '../core/limits';
import { extractAtOnce, STORED } from './zip-entry';

const JSON_BYTES = 10_000_000;
/** Weights hardly shrink. With a fixed date, the same contents give the same bytes. */
const ZIP_OPTIONS = { useWebWorkers: false, level: 0, lastModDate: new Date(2020, 0, 1), extendedTimestamp: false };

export interface Archive {
  readonly name: string;
  has(entry: string): boolean;
  bytes(entry: string): Promise<Uint8Array>;
  json(entry: string): Promise<unknown>;
}

export type Entries = Readonly<Record<string, string | Uint8Array<ArrayBuffer>>>;

export function damaged(name: string, cause: string): RungError {
  return new RungError('bad-input', `${name} is damaged or is no Rung model: ${cause}. Get a fresh copy of it.`);
}

export function checkSize(name: string, size: number, limit: number = LIMITS.modelBytes): void {
  if (size > limit) throw tooLarge(name, limit);
}

export async function openArchive(file: Blob, name: string): Promise<Archive> {
  checkSize(name, file.size);
  const zip = new ZipReader(new BlobReader(file), { useWebWorkers: false, checkSignature: true });
  const entries = await zip.getEntries().catch(() => {
    throw damaged(name, 'it is not a whole zip file');
  });
  async function bytes(wanted: string, limit?: number): Promise<Uint8Array> {
    const entry = entries.find(({ filename }) => filename === wanted);
    if (!entry || entry.directory) throw damaged(name, `it holds no ${wanted}`);
    // zip.js stops at the size that the entry declares.
    checkSize(`${wanted} in ${name}`, entry.uncompressedSize, limit);
    try {
      const stored = entry.compressionMethod === STORED ? await extractAtOnce(file, entry) : undefined;
      return stored?.bytes ?? new Uint8Array(await entry.arrayBuffer());
    } catch (error) {
      throw damaged(name, `${wanted} does not unpack (${messageOf(error)})`);
    }
  }
  return {
    name,
    has: (wanted) => entries.some(({ filename }) => filename === wanted),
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

/**
 * Finishes a zip that was written to a `Uint8ArrayWriter`. zip.js's own blob comes from a stream, and Firefox empties
 * such a blob when the worker that made it ends.
 */
export async function closeAsBlob(zip: ZipWriter<Uint8Array>, type: string): Promise<Blob> {
  return new Blob([(await zip.close()) as Uint8Array<ArrayBuffer>], { type });
}

export async function writeArchive(entries: Entries, type = 'application/octet-stream'): Promise<Blob> {
  const zip = new ZipWriter(new Uint8ArrayWriter(), ZIP_OPTIONS);
  for (const [name, contents] of Object.entries(entries)) await zip.add(name, new BlobReader(new Blob([contents])));
  return closeAsBlob(zip, type);
}
