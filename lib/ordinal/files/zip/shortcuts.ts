/** The few fields of a zip that are read without zip.js, each where users would wait for it. */
import CRC32 from 'crc-32';
import { unpackingAllowance, zipEntry, type Unpacked, type ZipEntry, type ZipRecord } from './entry';

export const STORED = 0;
export const DEFLATED = 8;
export const LOCAL_HEADER = 30;
const RECORD = 46;
const END = { length: 22, signature: 0x06054b50 };

/** Only ASCII names are sure to come out right. `offset` is that of the entry's local header. */
export function recordsOf(directory: DataView): (ZipRecord & { method: number; offset: number })[] {
  const text = new TextDecoder('latin1').decode(directory);
  const records = [];
  for (let at = 0; at + RECORD <= text.length;) {
    const short = (field: number): number => directory.getUint16(at + field, true);
    const long = (field: number): number => directory.getUint32(at + field, true);
    const name = text.slice(at + RECORD, at + RECORD + short(28));
    const encrypted = (short(8) & 1) === 1;
    records.push({ name, encrypted, method: short(10), checksum: long(16), size: long(24), offset: long(42) });
    at += RECORD + short(28) + short(30) + short(32);
  }
  return records;
}

/** Where an entry's bytes start, given where its local header does. */
export function dataStart(bytes: ArrayBuffer, header = 0): number {
  const view = new DataView(bytes, header);
  return header + LOCAL_HEADER + view.getUint16(26, true) + view.getUint16(28, true);
}

export function unpacked(bytes: Uint8Array<ArrayBuffer>, blob?: Blob): Unpacked {
  return { bytes, blob, size: bytes.length, checksum: CRC32.buf(bytes) };
}

/**
 * The entries of a zip as Rung writes models: a few, all stored, with no comment. Undefined for any other zip.
 * Loading zip.js for them would add 50 kB and 35 ms to the first prediction, which takes about 280 (the `camera` suite).
 */
export function storedEntries(zip: ArrayBuffer, name: string): ZipEntry[] | undefined {
  if (zip.byteLength < END.length) return undefined;
  const end = new DataView(zip, zip.byteLength - END.length);
  const length = end.getUint32(12, true);
  const offset = end.getUint32(16, true);
  const plain = end.getUint32(0, true) === END.signature && offset + length === end.byteOffset && length <= 10_000;
  const records = plain ? recordsOf(new DataView(zip, offset, length)) : [];
  if (records.length === 0 || records.some(({ method }) => method !== STORED)) return undefined;
  const allowance = unpackingAllowance(zip.byteLength);
  return records.map((record) =>
    zipEntry(name, record, allowance, () => unpacked(new Uint8Array(zip, dataStart(zip, record.offset), record.size))),
  );
}
