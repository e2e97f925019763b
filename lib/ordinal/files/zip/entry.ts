/** One entry's bytes, checked against the size and the checksum that the zip's directory gives. */
import type { FileEntry } from '@zip.js/zip.js/lib/zip-core-native.js';
import CRC32 from 'crc-32';
import { inflateSync } from 'fflate';
import { dataStart, DEFLATED, LOCAL_HEADER, STORED } from './directory';

/** Room for the name and the extra fields, so that one read gets a small entry with its header. */
const HEADER_ROOM = 1024;
/** Setting up streams costs more than unpacking an entry of this size in one go. */
const SMALL = 64_000;
const PART = 16_000_000;

/** A stored entry is a slice of the zip, which costs no memory. */
function sliceOf(zip: Blob, { offset, uncompressedSize }: FileEntry, header: ArrayBuffer): Blob {
  return zip.slice(offset + dataStart(header), offset + dataStart(header) + uncompressedSize);
}

/** An entry in one go. Undefined if anything is amiss, which the streaming path then finds and names. */
async function extractAtOnce(
  zip: Blob,
  entry: FileEntry,
): Promise<{ bytes: Uint8Array; header: ArrayBuffer } | undefined> {
  const { offset, compressedSize, uncompressedSize, compressionMethod, signature } = entry;
  if (![STORED, DEFLATED].includes(compressionMethod)) return undefined;
  const header = await zip.slice(offset, offset + HEADER_ROOM + compressedSize).arrayBuffer();
  try {
    const packed = new Uint8Array(header, dataStart(header), compressedSize);
    const bytes =
      compressionMethod === STORED ? packed : inflateSync(packed, { out: new Uint8Array(uncompressedSize) });
    return bytes.length === uncompressedSize && CRC32.buf(bytes) >>> 0 === signature ? { bytes, header } : undefined;
  } catch {
    return undefined;
  }
}

async function extractStreaming(zip: Blob, entry: FileEntry): Promise<Blob> {
  const stored = entry.compressionMethod === STORED;
  let parts: BlobPart[] = [];
  let size = 0;
  const sink = new WritableStream<Uint8Array<ArrayBuffer>>({
    write(chunk) {
      const before = size;
      if ((size += chunk.length) > entry.uncompressedSize) throw new Error('it is larger than the zip says');
      if (!stored) parts.push(chunk);
      // The browser can move a Blob's bytes to disk, which it cannot do with an array's.
      if (Math.floor(size / PART) > Math.floor(before / PART)) parts = [new Blob(parts)];
    },
  });
  await entry.getData(sink, { checkSignature: true });
  if (!stored) return new Blob(parts);
  return sliceOf(zip, entry, await zip.slice(entry.offset, entry.offset + LOCAL_HEADER).arrayBuffer());
}

export async function extract(zip: Blob, entry: FileEntry): Promise<Blob> {
  const isSmall = Math.max(entry.compressedSize, entry.uncompressedSize) <= SMALL;
  const small = isSmall ? await extractAtOnce(zip, entry) : undefined;
  if (!small) return extractStreaming(zip, entry);
  return entry.compressionMethod === STORED
    ? sliceOf(zip, entry, small.header)
    : new Blob([small.bytes as Uint8Array<ArrayBuffer>]);
}
