/** Reads a zip of stored entries from its start, for when it has lost the directory at its end. */
import { unpackingAllowance, zipEntry, type Unpacked, type ZipEntry, type ZipRecord } from './entry';
import { dataStart, LOCAL_HEADER, STORED, unpacked } from './shortcuts';

const SIGNATURES = { header: 0x04034b50, descriptor: 0x08074b50 };
/** The flag that puts an entry's size and checksum after its bytes, in a descriptor of 16 bytes, or 24 in zip64. */
const HAS_DESCRIPTOR = 8;
const DESCRIPTORS = [16, 24];
const CHUNK = 65_536;
const LONGEST_HEADER = 1024;

async function viewOf(zip: Blob, start: number, length: number): Promise<DataView<ArrayBuffer>> {
  return new DataView(await zip.slice(start, start + length).arrayBuffer());
}

/** An entry may be a zip itself, so only a descriptor that gives its own distance from `start` is this entry's. */
async function findDescriptor(zip: Blob, start: number): Promise<Pick<ZipRecord, 'size' | 'checksum'> | undefined> {
  for (let size = 0; start + size < zip.size; size += CHUNK) {
    const view = await viewOf(zip, start + size, CHUNK + 12);
    for (let at = 0; at + 12 <= view.byteLength; at++) {
      if (view.getUint32(at, true) === SIGNATURES.descriptor && view.getUint32(at + 8, true) === size + at)
        return { size: size + at, checksum: view.getUint32(at + 4, true) };
    }
  }
  return undefined;
}

/** The entries that are whole, up to the first that is not. */
export async function salvageZip(zip: Blob, name: string): Promise<ZipEntry[]> {
  const entries: ZipEntry[] = [];
  const allowance = unpackingAllowance(zip.size);
  for (let [end, gaps] = [0, [0]]; ;) {
    const view = await viewOf(zip, end, LONGEST_HEADER);
    const at = gaps.find(
      (gap) => gap + LOCAL_HEADER <= view.byteLength && view.getUint32(gap, true) === SIGNATURES.header,
    );
    if (at === undefined || view.getUint16(at + 8, true) !== STORED) return entries;
    const start = end + dataStart(view.buffer, at);
    const described = (view.getUint16(at + 6, true) & HAS_DESCRIPTOR) !== 0;
    const inHeader = { checksum: view.getUint32(at + 14, true), size: view.getUint32(at + 18, true) };
    const found = described ? await findDescriptor(zip, start) : inHeader;
    if (!found || start + found.size > zip.size) return entries;
    const nameStart = at + LOCAL_HEADER;
    const own = new TextDecoder().decode(view.buffer.slice(nameStart, nameStart + view.getUint16(at + 26, true)));
    const blob = zip.slice(start, start + found.size);
    const unpack = async (): Promise<Unpacked> => unpacked(new Uint8Array(await blob.arrayBuffer()), blob);
    entries.push(zipEntry(name, { ...found, name: own, encrypted: false }, allowance, unpack));
    [end, gaps] = [start + found.size, described ? DESCRIPTORS : [0]];
  }
}
