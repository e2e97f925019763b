/** A copy of a JPEG or a PNG with a star rating inside. Its pixels and its other metadata stay as they are. */
import CRC32 from 'crc-32';
import { unzlibSync } from 'fflate';
import { joinedBytes, RungError } from '../../ordinal/basics';
import { withRating } from '../../ordinal/formats';
import { movedImages } from './multi-picture';

type Bytes = Uint8Array<ArrayBuffer>;

/** Where a file has its XMP, or where it can go, and how XMP is wrapped there. */
interface Slot {
  start: number;
  end: number;
  xmp?: Uint8Array;
  wrap(xmp: Bytes): Bytes | undefined;
}

const bytesOf = (text: string): Uint8Array => Uint8Array.from(text, (letter) => letter.charCodeAt(0));
const JPEG_XMP = bytesOf('http://ns.adobe.com/xap/1.0/\0');
const PNG_XMP = bytesOf('iTXtXML:com.adobe.xmp\0');
const APP0 = 0xe0;
const APP1 = 0xe1;
const START_OF_SCAN = 0xda;
const LARGEST_SEGMENT = 0xffff;

function holds(bytes: Uint8Array, at: number, wanted: Uint8Array): boolean {
  return wanted.every((byte, i) => bytes[at + i] === byte);
}

function bigEndian(value: number): Uint8Array {
  return Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value);
}

/** A new segment follows JFIF and EXIF, which readers expect first. */
function jpegSlot(bytes: Bytes, view: DataView): Slot {
  const wrap = (xmp: Bytes): Bytes | undefined => {
    const length = 2 + JPEG_XMP.length + xmp.length;
    return length > LARGEST_SEGMENT
      ? undefined
      : joinedBytes([Uint8Array.of(0xff, APP1, length >> 8, length), JPEG_XMP, xmp]);
  };
  let free = 2;
  for (let at = 2; at + 4 <= bytes.length && bytes[at] === 0xff && bytes[at + 1] !== START_OF_SCAN;) {
    const marker = bytes[at + 1];
    const end = marker === 0xff ? at + 1 : at + 2 + view.getUint16(at + 2);
    if (marker === APP1 && holds(bytes, at + 4, JPEG_XMP))
      return { start: at, end, xmp: bytes.subarray(at + 4 + JPEG_XMP.length, end), wrap };
    if (at === free && [APP0, APP1].includes(marker)) free = end;
    at = end;
  }
  return { start: free, end: free, wrap };
}

/** A new chunk follows the header chunk. */
function pngSlot(bytes: Bytes, view: DataView): Slot {
  const wrap = (xmp: Bytes): Bytes => {
    // Not compressed, with no language and no translated keyword.
    const chunk = joinedBytes([PNG_XMP, new Uint8Array(4), xmp]);
    return joinedBytes([bigEndian(chunk.length - 4), chunk, bigEndian(CRC32.buf(chunk))]);
  };
  const keyword = PNG_XMP.subarray(4);
  for (let at = 8, end; at + 12 <= bytes.length; at = end) {
    end = at + 12 + view.getUint32(at);
    if (!holds(bytes, at + 8, keyword)) continue;
    const rest = bytes.subarray(at + 8 + keyword.length, end - 4);
    const type = String.fromCharCode(...bytes.subarray(at + 4, at + 8));
    const text =
      { tEXt: rest, zTXt: rest.subarray(1) }[type] ?? rest.subarray(rest.indexOf(0, rest.indexOf(0, 2) + 1) + 1);
    const isPacked = type === 'zTXt' || (type === 'iTXt' && rest[0] === 1);
    return { start: at, end, xmp: isPacked ? unzlibSync(text, { out: new Uint8Array(2 ** 22) }) : text, wrap };
  }
  const free = 20 + view.getUint32(8);
  return { start: free, end: free, wrap };
}

/** Nothing for a picture of another format. The copy refers to `picture` for all but its XMP, and so takes no memory. */
export async function embedRating(picture: Blob, stars: number, name: string): Promise<Blob | undefined> {
  const bytes = new Uint8Array(await picture.arrayBuffer());
  const find = holds(bytes, 0, bytesOf('\xff\xd8\xff')) ? jpegSlot : holds(bytes, 0, bytesOf('\x89PNG')) && pngSlot;
  if (!find) return undefined;
  const { start, end, xmp, wrap } = find(bytes, new DataView(bytes.buffer));
  const wrapped = wrap(withRating(xmp, stars, name));
  if (!wrapped) throw new RungError('bad-input', `The XMP of ${name} has no room for a rating.`);
  const index = find === jpegSlot ? movedImages(bytes, start, wrapped.length - (end - start)) : undefined;
  const parts: (Blob | Bytes)[] = [];
  let at = 0;
  for (const edit of [{ start, end, bytes: wrapped }, ...(index ? [index] : [])].sort((a, b) => a.start - b.start)) {
    parts.push(picture.slice(at, edit.start), edit.bytes);
    at = edit.end;
  }
  return new Blob([...parts, picture.slice(at)]);
}
