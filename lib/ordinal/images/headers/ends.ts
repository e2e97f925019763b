/** Whether a picture file reaches its end. Browsers draw a cut-off one without complaint, with the rest left blank. */
import { tiffFits } from './tiff';

export interface FileBytes {
  size: number;
  head: Uint8Array;
  bytes(start: number, end: number): Promise<Uint8Array>;
}

const TAIL = 64;

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Steps over the segments before the frame's, since one of them can hold a thumbnail with a frame of its own. */
export function jpegFrame(bytes: Uint8Array): { width: number; height: number; at: number } | undefined {
  const view = viewOf(bytes);
  for (let at = 2; at + 9 <= bytes.length;) {
    const marker = bytes[at + 1];
    if (bytes[at] !== 0xff || marker === 0xff || marker < 0xc0 || (marker >= 0xd0 && marker <= 0xd9)) at++;
    else if (marker > 0xcf || [0xc4, 0xc8, 0xcc].includes(marker)) at += 2 + view.getUint16(at + 2);
    else return { height: view.getUint16(at + 5), width: view.getUint16(at + 7), at };
  }
  return undefined;
}

function includes(bytes: Uint8Array, mark: readonly number[]): boolean {
  for (let at = bytes.indexOf(mark[0]); at >= 0; at = bytes.indexOf(mark[0], at + 1)) {
    if (mark.every((byte, i) => bytes[at + i] === byte)) return true;
  }
  return false;
}

/** Phones append videos and depth maps after the end mark, so a tail without it proves nothing. */
async function hasMark({ size, bytes }: FileBytes, from: number, mark: readonly number[]): Promise<boolean> {
  return includes(await bytes(Math.max(from, size - TAIL), size), mark) || includes(await bytes(from, size), mark);
}

async function boxesFit({ size, bytes }: FileBytes): Promise<boolean> {
  let hasData = false;
  for (let at = 0, boxes = 0; at + 8 <= size && boxes < 1000; boxes++) {
    const box = await bytes(at, at + 16);
    const short = viewOf(box).getUint32(0);
    const length = short === 1 && box.length === 16 ? Number(viewOf(box).getBigUint64(8)) : short || size - at;
    // What follows the picture's data may be a maker's trailer, and no box at all.
    if (length < 8 || (at += length) > size) return hasData;
    hasData ||= String.fromCharCode(...box.subarray(4, 8)) === 'mdat';
  }
  return hasData || includes(await bytes(0, size), [0x69, 0x64, 0x61, 0x74]);
}

/** Walks the blocks to the end of the first frame, the only one that is used. */
function gifFrameFits(bytes: Uint8Array): boolean {
  const palette = (flags: number): number => (flags & 0x80 ? 3 << ((flags & 7) + 1) : 0);
  let at = 13 + palette(bytes[10]);
  while (bytes[at] === 0x21 || bytes[at] === 0x2c) {
    const isFrame = bytes[at] === 0x2c;
    at += isFrame ? 11 + palette(bytes[at + 9]) : 2;
    while (at < bytes.length && bytes[at] > 0) at += bytes[at] + 1;
    if (isFrame) return at < bytes.length;
    at++;
  }
  return false;
}

function bmpFits({ head, size }: FileBytes): boolean {
  const view = viewOf(head);
  if (head[14] === 12) return size >= view.getUint32(2, true);
  const packed = [1, 2, 4, 5].includes(view.getUint32(30, true));
  const row = 4 * Math.ceil((view.getUint32(18, true) * view.getUint16(28, true)) / 32);
  return (
    size >= view.getUint32(10, true) + (packed ? view.getUint32(34, true) : row * Math.abs(view.getInt32(22, true)))
  );
}

export async function isWhole(format: string, source: FileBytes): Promise<boolean> {
  const { head, size, bytes } = source;
  try {
    if (format === 'jpeg') return await hasMark(source, jpegFrame(head)?.at ?? 0, [0xff, 0xd9]);
    if (format === 'png') return await hasMark(source, 8, [0x49, 0x45, 0x4e, 0x44, 0xae, 0x42, 0x60, 0x82]);
    if (format === 'webp') return viewOf(head).getUint32(4, true) + 8 <= size;
    if (format === 'gif') return gifFrameFits(await bytes(0, size));
    if (format === 'bmp') return bmpFits(source);
    return format === 'tiff' ? tiffFits(head) : await boxesFit(source);
  } catch (error) {
    // A field that points past the end of the file.
    if (error instanceof RangeError) return false;
    throw error;
  }
}
