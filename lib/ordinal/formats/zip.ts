/** Reads other people's zips one entry at a time, trusting none of the sizes that they claim. */
import { BlobReader, ZipReader, type FileEntry } from '@zip.js/zip.js/lib/zip-core-native.js';
import { messageOf, RungError } from '../core/errors';
import { LIMITS, megabytes } from '../core/limits';
import { extract } from './zip-entry';

export interface ZipEntry {
  name: string;
  /** Unpacked, as the zip claims. Unpacking stops as soon as it passes this. */
  size: number;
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

/** In a record of a zip's directory: where the lengths of its three texts lie, and where the first, the name, starts. */
const RECORD = { lengths: 28, name: 46 };

/**
 * The names in a zip of more entries than a project may have samples, read straight from its directory, as listing so
 * many takes seconds. Of any other file it gives none. Only ASCII is sure to come out right.
 */
export async function namesInCrowdedZip(zip: Blob): Promise<string[]> {
  const reader = new ZipReader(new BlobReader(zip), { useWebWorkers: false });
  let total = 0;
  await reader
    .getEntriesGenerator({ onprogress: (_, count) => void (total = count) })
    .next()
    .catch(() => undefined);
  const { directoryOffset = 0, directoryLength = 0 } = reader;
  if (total <= LIMITS.samples || total > MOST_ENTRIES) return [];
  const directory = new DataView(await zip.slice(directoryOffset, directoryOffset + directoryLength).arrayBuffer());
  const text = new TextDecoder('latin1').decode(directory);
  const names: string[] = [];
  for (let at = 0; at + RECORD.name <= text.length && names.length < total;) {
    const length = (index: number): number => directory.getUint16(at + RECORD.lengths + 2 * index, true);
    names.push(text.slice(at + RECORD.name, at + RECORD.name + length(0)));
    at += RECORD.name + length(0) + length(1) + length(2);
  }
  return names;
}

/** The files of a zip, from its directory alone. */
export async function listZip(zip: Blob, name: string): Promise<ZipEntry[]> {
  const entries: ZipEntry[] = [];
  const reader = new ZipReader(new BlobReader(zip), { useWebWorkers: false });
  let total = 0;
  try {
    for await (const entry of reader.getEntriesGenerator({ onprogress: (_, count) => void (total = count) })) {
      if (total > MOST_ENTRIES || entries.length > MOST_ENTRIES) {
        const limit = LIMITS.samples.toLocaleString('en');
        throw new RungError(
          'limit',
          `${name} has ${total.toLocaleString('en')} entries, and the limit is ${limit} samples.`,
        );
      }
      if (entry.directory || entry.filename.endsWith('\\')) continue;
      const path = `${name}/${entry.filename}`;
      entries.push({
        name: entry.filename,
        size: entry.uncompressedSize,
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
