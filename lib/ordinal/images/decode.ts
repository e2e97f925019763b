/** A picture file to upright pixels. It needs no DOM, so it runs in workers. */
import { messageOf, RungError } from '../math/errors';
import { readPictureHeader, type PictureHeader } from './headers/header';
import type { Pixels } from './decoders/channels';
import { upright } from './decoders/upright';
import { withRoomFor } from './memory-budget';

function bitmapOf(pixels: Pixels): Promise<ImageBitmap> {
  const { rgba, width, height } = upright(pixels);
  return createImageBitmap(new ImageData(rgba, width, height));
}

async function decode(blob: Blob, name: string, header: PictureHeader): Promise<ImageBitmap> {
  const byBrowser = (): Promise<ImageBitmap> => createImageBitmap(blob, { imageOrientation: 'from-image' });
  // A decoder that does not arrive says nothing about the picture, which must not be dropped as a bad one.
  const missing = (cause: unknown): never => {
    const format = header.format.toUpperCase();
    throw new RungError('download', `The ${format} decoder for ${name} did not load. Check the connection.`, { cause });
  };
  if (header.format === 'tiff') {
    const { decodeTiff } = await import('./decoders/tiff').catch(missing);
    return bitmapOf(await decodeTiff(blob));
  }
  if (header.deep) {
    const { decodeDeepPng } = await import('./decoders/deep-png').catch(missing);
    const pixels = await decodeDeepPng(blob, header);
    if (pixels) return bitmapOf(pixels);
  }
  if (header.format !== 'heic') return byBrowser();
  return byBrowser().catch(async () => {
    const decodeHeic = await import('./decoders/heic').then(({ loadHeicDecoder }) => loadHeicDecoder()).catch(missing);
    return bitmapOf(await decodeHeic(blob, name));
  });
}

async function decodeOrRefuse(blob: Blob, name: string, header: PictureHeader): Promise<ImageBitmap> {
  try {
    return await decode(blob, name, header);
  } catch (cause) {
    if (cause instanceof RungError) throw cause;
    const why = cause instanceof DOMException ? 'it is damaged, or this browser lacks the format' : messageOf(cause);
    const message = `${name} cannot be decoded as ${header.format.toUpperCase()}: ${why}. Save it again as JPEG or PNG.`;
    throw new RungError('bad-input', message, { cause });
  }
}

/**
 * Decodes a picture when there is room for it, and closes it after `use`, which must not wait for another. The limits
 * are checked from the header, before decoding. Transparency is kept.
 */
export async function withPicture<T>(
  blob: Blob,
  name: string,
  use: (bitmap: ImageBitmap) => T | Promise<T>,
): Promise<T> {
  const header = await readPictureHeader(blob, name);
  return withRoomFor(header.width * header.height, async () => {
    const bitmap = await decodeOrRefuse(blob, name, header);
    try {
      return await use(bitmap);
    } finally {
      bitmap.close();
    }
  });
}
