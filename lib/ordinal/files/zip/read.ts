/** Reads other people's zips one entry at a time, trusting none of the sizes that they claim. */
import { BlobReader, ZipReader, type FileEntry } from '@zip.js/zip.js/lib/zip-core-native.js';
import { messageOf, RungError } from '../../math/errors';
import { LIMITS, megabytes } from '../../math/limits';
import { recordsOf } from './directory';
import { extract } from './entry';

export interface ZipEntry {
  name: string;
  /** Unpacked, as the zip claims. Unpacking stops as soon as it passes this. */
  size: number;
  /** Fails with the bare cause. */
  extract(): Promise<Blob>;
  /** Counts against the allowance, and fails with a refusal that names the entry. */
  unpack(allowance: Allowance): Promise<Blob>;
}

/** The bytes that a zip may unpack to in all. Many entries that each keep their limit can still fill a disk. */
export interface Allowance {
  readonly total: number;
  used: number;
}

/** A Mac adds a hidden entry for each file, and some data sets a small table for each picture. */
const MOST_ENTRIES = 4 * LIMITS.samples;

export function unpackingAllowance(zipBytes: number): Allowance {
  return { total: 2 * LIMITS.pictureBytes + 100 * zipBytes, used: 0 };
}

async function unpack(zip: Blob, entry: FileEntry, path: string, allowance: Allowance): Promise<Blob> {
  if (entry.encrypted) throw new RungError('bad-input', `${path} is locked with a password. Zip it again without one.`);
  if (allowance.used + entry.uncompressedSize > allowance.total) {
    const limit = megabytes(allowance.total);
    throw new RungError(
      'limit',
      `${path} unpacks past ${limit}, the limit for a zip of this size. Unpack the zip first.`,
    );
  }
  allowance.used += entry.uncompressedSize;
  try {
    return await extract(zip, entry);
  } catch (error) {
    throw new RungError('bad-input', `${path} cannot be unpacked (${messageOf(error)}). Make the zip again.`);
  }
}

/** The names in a zip, read straight from its directory. Only ASCII is sure to come out right. */
async function namesIn(zip: Blob, { directoryOffset = 0, directoryLength = 0 }: ZipReader<Blob>): Promise<string[]> {
  const directory = await zip.slice(directoryOffset, directoryOffset + directoryLength).arrayBuffer();
  return recordsOf(new DataView(directory)).map(({ name }) => name);
}

/**
 * The files of a zip, from its directory alone. Listing more entries than a project may have samples takes seconds, so
 * `wanted` gets their names first, and if it declines there are none.
 */
export async function listZip(zip: Blob, name: string, wanted?: (names: string[]) => boolean): Promise<ZipEntry[]> {
  const entries: ZipEntry[] = [];
  const reader = new ZipReader(new BlobReader(zip), { useWebWorkers: false });
  let total = 0;
  let first = true;
  try {
    for await (const entry of reader.getEntriesGenerator({ onprogress: (_, count) => void (total = count) })) {
      if (total > MOST_ENTRIES || entries.length > MOST_ENTRIES) {
        const limit = LIMITS.samples.toLocaleString('en');
        throw new RungError(
          'limit',
          `${name} has ${total.toLocaleString('en')} entries, and the limit is ${limit} samples.`,
        );
      }
      if (first && total > LIMITS.samples && wanted && !wanted(await namesIn(zip, reader))) return [];
      first = false;
      if (entry.directory || entry.filename.endsWith('\\')) continue;
      const path = `${name}/${entry.filename}`;
      entries.push({
        name: entry.filename,
        size: entry.uncompressedSize,
        extract: () => extract(zip, entry),
        unpack: (allowance) => unpack(zip, entry, path, allowance),
      });
    }
  } catch (error) {
    if (error instanceof RungError) throw error;
    throw new RungError(
      'bad-input',
      `${name} is damaged, cut short or not a zip (${messageOf(error)}). Copy it again.`,
    );
  }
  return entries;
}
