/** The few fields of a zip that are read without zip.js, where its time to load or to list would be felt. */

export const [STORED, DEFLATED] = [0, 8];
export const LOCAL_HEADER = 30;
const RECORD = 46;
const END = { length: 22, signature: 0x06054b50 };

export interface DirectoryRecord {
  /** Only ASCII is sure to come out right. */
  readonly name: string;
  readonly method: number;
  readonly checksum: number;
  readonly size: number;
  /** Of the entry's local header. */
  readonly offset: number;
}

export function recordsOf(directory: DataView): DirectoryRecord[] {
  const text = new TextDecoder('latin1').decode(directory);
  const records: DirectoryRecord[] = [];
  for (let at = 0; at + RECORD <= text.length;) {
    const short = (field: number): number => directory.getUint16(at + field, true);
    const long = (field: number): number => directory.getUint32(at + field, true);
    const name = text.slice(at + RECORD, at + RECORD + short(28));
    records.push({ name, method: short(10), checksum: long(16), size: long(24), offset: long(42) });
    at += RECORD + short(28) + short(30) + short(32);
  }
  return records;
}

/** The records of a zip that ends plainly, with no comment and no 64-bit fields. Of any other, none. */
export function plainRecords(zip: ArrayBuffer): DirectoryRecord[] {
  if (zip.byteLength < END.length) return [];
  const end = new DataView(zip, zip.byteLength - END.length);
  const [count, length, offset] = [end.getUint16(10, true), end.getUint32(12, true), end.getUint32(16, true)];
  const plain = end.getUint32(0, true) === END.signature && offset + length === end.byteOffset;
  // No entry of ours has a long name, and a directory of millions of records is not worth listing.
  return plain && length <= count * 1024 && count <= 100 ? recordsOf(new DataView(zip, offset, length)) : [];
}

/** Where an entry's bytes start, given where its local header does. */
export function dataStart(bytes: ArrayBuffer, header = 0): number {
  const view = new DataView(bytes, header);
  return header + LOCAL_HEADER + view.getUint16(26, true) + view.getUint16(28, true);
}
