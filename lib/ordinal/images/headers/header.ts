/** What a picture file is, how large it claims to be and whether it is whole, without decoding it. */
import { BMP } from 'image-size/types/bmp';
import { GIF } from 'image-size/types/gif';
import { HEIF } from 'image-size/types/heif';
import { PNG } from 'image-size/types/png';
import { WEBP } from 'image-size/types/webp';
import { refuse, RungError, unreadable } from '../../math/errors';
import { checkPictureBytes, LIMITS } from '../../math/limits';
import type { Size } from '../../math/types';
import { checkColours } from './colours';
import { isWhole, jpegFrame } from './ends';
import { checkKind, checkNotRaw } from './other-kinds';
import { readTiffTags, tiffSize } from './tiff';

export type PictureFormat = 'jpeg' | 'png' | 'webp' | 'avif' | 'heic' | 'gif' | 'bmp' | 'tiff';

export interface PictureHeader {
  format: PictureFormat;
  /** As stored, before any turn that the file asks for. */
  width: number;
  height: number;
  /** A PNG with 16 bits a channel. */
  deep: boolean;
  /** A WebP with EXIF. */
  exif?: boolean;
}

/** Nearly every header ends within this many bytes. */
const HEAD = 131_072;

const SIGNATURES: [PictureFormat, RegExp][] = [
  ['jpeg', /^ffd8ff/],
  ['png', /^89504e470d0a1a0a/],
  ['webp', /^52494646.{8}57454250/],
  ['gif', /^474946383[79]61/],
  ['bmp', /^424d.{24}(0c|28|34|38|40|6c|7c)000000/],
  ['tiff', /^(49492[ab]00|4d4d002[ab])/],
];

const SIZE_OF: Record<PictureFormat, (bytes: Uint8Array) => Size | undefined> = {
  jpeg: jpegFrame,
  png: PNG.calculate,
  webp: WEBP.calculate,
  gif: GIF.calculate,
  bmp: (bytes) =>
    bytes[14] === 12
      ? { width: bytes[18] + 256 * bytes[19], height: bytes[20] + 256 * bytes[21] }
      : BMP.calculate(bytes),
  tiff: tiffSize,
  avif: largestImage,
  heic: largestImage,
};

/** A HEIF file lists the sizes of its tiles and its thumbnail beside that of the picture. */
function largestImage(bytes: Uint8Array): Size {
  const first = HEIF.calculate(bytes);
  return (first.images ?? [first]).reduce((a, b) => (b.width * b.height > a.width * a.height ? b : a));
}

/** From a file's first 64 bytes. */
export function pictureFormat(bytes: Uint8Array): PictureFormat | undefined {
  const hex = Array.from(bytes.subarray(0, 18), (byte) => byte.toString(16).padStart(2, '0')).join('');
  const known = SIGNATURES.find(([, signature]) => signature.test(hex));
  if (known) return known[0];
  const box = String.fromCharCode(...bytes.subarray(4, Math.min(64, bytes[3])));
  if (!box.startsWith('ftyp')) return undefined;
  if (/avi[fs]/.test(box)) return 'avif';
  return /hei[cxms]|hev[cx]|m[is]f1/.test(box) ? 'heic' : undefined;
}

function sizeOf(format: PictureFormat, bytes: Uint8Array): Size | undefined {
  try {
    const size = SIZE_OF[format](bytes);
    return size && size.width > 0 && size.height > 0 ? size : undefined;
  } catch {
    return undefined;
  }
}

export function checkPixels({ width, height }: Size, name: string): void {
  const isLarge = width * height > LIMITS.picturePixels;
  if (!isLarge && Math.max(width, height) <= LIMITS.pictureSide) return;
  const limit = isLarge
    ? `${LIMITS.picturePixels / 1e6} megapixels`
    : `${LIMITS.pictureSide.toLocaleString('en')} pixels on a side`;
  throw new RungError('limit', `${name} is ${width} × ${height} pixels, and the limit is ${limit}. Scale it down.`);
}

export async function readPictureHeader(blob: Blob, name: string): Promise<PictureHeader> {
  if (blob.size === 0) refuse(`${name} is empty. Copy it again.`);
  const read = async (start: number, end: number): Promise<Uint8Array> => {
    try {
      return new Uint8Array(await blob.slice(start, end).arrayBuffer());
    } catch (cause) {
      throw cause instanceof RungError ? cause : unreadable(name, cause);
    }
  };
  let head = await read(0, HEAD);
  const format = pictureFormat(head);
  checkKind(name, head, format !== undefined && format !== 'tiff');
  checkPictureBytes(blob.size, name);
  if (!format) refuse(`${name} is not a picture. Use JPEG, PNG, WebP, AVIF, HEIC, GIF, BMP or TIFF.`);
  let size = sizeOf(format, head);
  if (size) checkPixels(size, name);
  // A TIFF's directory is often at its end, and a JPEG's size can come after long metadata.
  if ((!size || format === 'tiff') && blob.size > HEAD) size = sizeOf(format, (head = await read(0, blob.size)));
  if (size) checkPixels(size, name);
  if (size && format === 'tiff') checkNotRaw(readTiffTags(head), name);
  const known = head;
  const bytes = async (start: number, end: number): Promise<Uint8Array> =>
    Math.min(end, blob.size) <= known.length ? known.subarray(start, end) : read(start, end);
  if (!size || !(await isWhole(format, { size: blob.size, head, bytes })))
    refuse(`${name} is cut short or damaged. Copy it again.`);
  checkColours(format, head, name);
  const exif = format === 'webp' && head[15] === 0x58 && (head[20] & 8) !== 0;
  const deep = format === 'png' && head[24] === 16;
  return { format, width: size.width, height: size.height, deep, ...(exif && { exif }) };
}
