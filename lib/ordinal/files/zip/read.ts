/** Reads zips with zip.js, one entry at a time, trusting none of the sizes that they claim. */
import { BlobReader, ZipReader, type FileEntry } from '@zip.js/zip.js/lib/zip-core-native.js';
import { inflateSync } from 'fflate';
import { messageOf, refuse, RungError } from '../../math/errors';
import { LIMITS } from '../../math/limits';
import { unpackingAllowance, zipEntry, type Allowance, type Unpacked, type ZipEntry } from './entry';
import { dataStart, DEFLATED, LOCAL_HEADER, recordsOf, STORED, unpacked } from './shortcuts';
import CRC32 from 'crc-32';

export interface ZipOptions {
  /** Zips inside a zip share its allowance. */
  allowance?: Allowance;
  /** Of the names that are not in UTF-8. Without it they are taken to be in code page 437, as the format says. */
  encoding?: string;
  /** Called before the first entry, with the number of entries and a quick way to their names. It may throw. */
  check?: (count: number, names: () => Promise<string[]>) => void | Promise<void>;
}

/** A Mac adds a hidden entry for each file, and some data sets a small table for each picture. */
const MOST_ENTRIES = 4 * LIMITS.samples;
/** Enough for a local header's name and extra fields, so that one read gets a small entry with its header. */
const HEADER_BYTES = 1024;
/** Streams make a zip of small pictures ten times slower to read, so an entry up to this size is unpacked in one go. */
const SMALL: Readonly<Record<number, number>> = { [STORED]: 8_000_000, [DEFLATED]: 64_000 };
const PART = 16_000_000;

async function unpack(zip: Blob, entry: FileEntry): Promise<Unpacked> {
  const { offset, compressedSize, uncompressedSize, compressionMethod } = entry;
  const isSmall = Math.max(compressedSize, uncompressedSize) <= SMALL[compressionMethod];
  const read = await zip.slice(offset, offset + (isSmall ? HEADER_BYTES + compressedSize : LOCAL_HEADER)).arrayBuffer();
  const start = dataStart(read);
  const slice = compressionMethod === STORED ? zip.slice(offset + start, offset + start + compressedSize) : undefined;
  if (isSmall && start <= HEADER_BYTES) {
    const packed = new Uint8Array(read, start, compressedSize);
    return unpacked(slice ? packed : inflateSync(packed, { out: new Uint8Array(uncompressedSize) }), slice);
  }
  let parts: (Blob | Uint8Array<ArrayBuffer>)[] = [];
  let size = 0;
  let checksum = 0;
  const sink = new WritableStream<Uint8Array<ArrayBuffer>>({
    write(chunk) {
      const before = size;
      if ((size += chunk.length) > uncompressedSize) throw new Error('it is larger than the zip says');
      checksum = CRC32.buf(chunk, checksum);
      if (!slice) parts.push(chunk);
      // The browser can move a Blob's bytes to disk, which it cannot do with an array's.
      if (Math.floor(size / PART) > Math.floor(before / PART)) parts = [new Blob(parts)];
    },
  });
  await entry.getData(sink, { checkSignature: false });
  return { blob: slice ?? new Blob(parts), size, checksum };
}

/** Nothing is written to disk under an entry's name, so a `../` in it does no harm and is only dropped. */
function nameOf(
  { filename, filenameUTF8, rawFilename }: FileEntry,
  encoding?: string,
): Pick<ZipEntry, 'name' | 'guessedFrom'> {
  const isOpen = !filenameUTF8 && rawFilename.some((byte) => byte > 127);
  const name = isOpen && encoding && encoding !== 'cp437' ? new TextDecoder(encoding).decode(rawFilename) : filename;
  return {
    name: name.replace(/(?<=^|[\\/])\.\.[\\/]/g, ''),
    guessedFrom: isOpen && !encoding ? rawFilename : undefined,
  };
}

/** The files of a zip, however many, from its directory alone. */
export async function* zipEntries(zip: Blob, name: string, options: ZipOptions = {}): AsyncGenerator<ZipEntry> {
  const { allowance = unpackingAllowance(zip.size) } = options;
  const reader = new ZipReader(new BlobReader(zip), { useWebWorkers: false, filenameValidation: 'tolerant' });
  // zip.js takes over a second to list 100,000 entries, and a refusal should come sooner (the `limits` suite).
  async function names(): Promise<string[]> {
    const { directoryOffset = 0, directoryLength = 0 } = reader;
    const directory = await zip.slice(directoryOffset, directoryOffset + directoryLength).arrayBuffer();
    return recordsOf(new DataView(directory)).map((record) => record.name);
  }
  let { check } = options;
  let count = 0;
  try {
    for await (const entry of reader.getEntriesGenerator({ onprogress: (_, total) => void (count = total) })) {
      await check?.(count, names);
      check = undefined;
      if (entry.directory || entry.filename.endsWith('\\')) continue;
      const { uncompressedSize: size, signature: checksum = 0, encrypted } = entry;
      const record = { ...nameOf(entry, options.encoding), size, checksum, encrypted };
      yield zipEntry(name, record, allowance, () => unpack(zip, entry));
    }
  } catch (error) {
    if (error instanceof RungError) throw error;
    const cause = messageOf(error);
    refuse(`${name} is damaged, cut short or not a zip (${cause}). Get a fresh copy.`);
  }
}

/** All the files of a zip at once, and so only up to a limit. */
export async function listZip(zip: Blob, name: string, { check, ...options }: ZipOptions = {}): Promise<ZipEntry[]> {
  function checkCount(count: number): void {
    if (count <= MOST_ENTRIES) return;
    const [found, limit] = [count, LIMITS.samples].map((number) => number.toLocaleString('en'));
    throw new RungError('limit', `${name} has ${found} entries, and the limit is ${limit} samples.`);
  }
  const checkAll: ZipOptions['check'] = (count, names) => {
    checkCount(count);
    return check?.(count, names);
  };
  const entries: ZipEntry[] = [];
  for await (const entry of zipEntries(zip, name, { ...options, check: checkAll })) checkCount(entries.push(entry));
  return entries;
}
