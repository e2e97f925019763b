/** Pictures by sharp, and BMP, which it lacks. Each is decoded whole, as in a browser, so that both see the same pixels. */
import { decode as decodeBmp } from 'bmp-ts';
import type { Pixels } from '../../images/decoders/channels';
import type { PictureHeader } from '../../images/headers/header';
import { LIMITS } from '../../math/limits';
import type { Decoded } from '../host';
import { loadSharp } from './package';

let sharp: ReturnType<typeof loadSharp> | undefined;

function decoded(rgba: Uint8Array | Uint8ClampedArray, width: number, height: number): Decoded {
  const row = (y: number): Uint8ClampedArray =>
    new Uint8ClampedArray(rgba.buffer, rgba.byteOffset + 4 * width * y, 4 * width);
  return { width, height, row, close: () => undefined };
}

export async function fromPixels({ rgba, width, height }: Pixels): Promise<Decoded> {
  for (let at = 0; at < rgba.length; at += 4) {
    if (rgba[at + 3] === 255) continue;
    for (let c = at; c < at + 3; c++) rgba[c] = 255 - ((255 - rgba[c]) * rgba[at + 3]) / 255;
  }
  return decoded(rgba, width, height);
}

function bmpPixels(bytes: Buffer): Pixels {
  const headerSize = bytes.readUInt32LE(14);
  const bits = bytes.readUInt16LE(28);
  const compression = bytes.readUInt32LE(30);
  // The colour masks of a long header count only in a file that says so, but the decoder always obeys them.
  if (headerSize > 40 && bits > 8 && compression === 0) bytes.writeUInt32LE(40, 14);
  const { width, height, data } = decodeBmp(bytes, { toRGBA: true, maxResolutionInMP: LIMITS.picturePixels / 1e6 });
  const rgba = new Uint8ClampedArray(data);
  // A file without transparency has zeros there.
  if (rgba.every((value, at) => at % 4 !== 3 || value === 0))
    for (let at = 3; at < rgba.length; at += 4) rgba[at] = 255;
  return { width, height, rgba };
}

export async function decode(file: Blob, { format }: PictureHeader): Promise<Decoded> {
  const bytes = Buffer.from(await file.arrayBuffer());
  if (format === 'bmp') return fromPixels(bmpPixels(bytes));
  sharp ??= loadSharp();
  // As in Chromium, a decoder's warning refuses no picture.
  const { data, info } = await sharp(bytes, {
    autoOrient: true,
    failOn: 'error',
    limitInputPixels: LIMITS.picturePixels,
  })
    .flatten({ background: 'white' })
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return decoded(data, info.width, info.height);
}
