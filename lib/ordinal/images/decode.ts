/** A picture file to upright pixels: by the host where it does that well, else by decoders that both hosts share. */
import { decode as decodeByHost, fromPixels } from '#host/worker';
import { messageOf, RungError } from '../math/errors';
import { LARGE_PHOTO } from '../math/reduction';
import type { Size } from '../math/types';
import type { Pixels } from './decoders/channels';
import { upright } from './decoders/upright';
import { readPictureHeader, type PictureHeader } from './headers/header';
import { withinMemoryBudget } from './memory-budget';

type Decoded = Awaited<ReturnType<typeof fromPixels>>;

/** Whether a picture of this upright size would serve in place of the full one. */
export type Enough = (size: Size) => boolean;

/** What may stand in for the full picture. */
export interface Shortcuts {
  /** A large JPEG, decoded at a reduced size. */
  readonly reduced?: Enough;
  /** The preview inside a HEIC file. Its pixels are the camera's own making, so no model may see them. */
  readonly preview?: Enough;
}

/** For a copy that people look at, whose longer side is at most `side`. */
export function shortcutsToShow(side: number): Shortcuts {
  const enough: Enough = ({ width, height }) => Math.max(width, height) >= side;
  return { reduced: enough, preview: enough };
}

function uprightFrom(pixels: Pixels): Promise<Decoded> {
  return fromPixels(upright(pixels));
}

async function decode(
  blob: Blob,
  name: string,
  header: PictureHeader,
  { reduced, preview }: Shortcuts,
): Promise<Decoded> {
  // A decoder that does not arrive says nothing about the picture, which must not be dropped as a bad one.
  const missing = (cause: unknown): never => {
    const format = header.format.toUpperCase();
    throw new RungError('download', `The ${format} decoder for ${name} did not load. Check the connection.`, { cause });
  };
  if (reduced && header.format === 'jpeg' && header.width * header.height > LARGE_PHOTO) {
    const { decodeReduced, profiledPng } = await import('./decoders/jpeg/reduced').catch(missing);
    const { pixels, profile } = decodeReduced(new Uint8Array(await blob.arrayBuffer()), reduced) ?? {};
    if (pixels && !profile) return fromPixels(pixels);
    if (pixels && profile) {
      const { width, height } = pixels;
      const png = decodeByHost(profiledPng(pixels, profile), { format: 'png', width, height, deep: false });
      // A profile that is damaged counts as none, as it does in a JPEG.
      return png.catch(() => fromPixels(pixels));
    }
  }
  if (header.format === 'tiff') {
    const { decodeTiff } = await import('./decoders/tiff').catch(missing);
    return uprightFrom(await decodeTiff(blob));
  }
  if (header.deep) {
    const { decodeDeepPng } = await import('./decoders/deep-png').catch(missing);
    const pixels = await decodeDeepPng(blob, header);
    if (pixels) return uprightFrom(pixels);
  }
  if (header.exif) {
    const { withoutExif, pixelsOf } = await import('./decoders/webp').catch(missing);
    const { plain, orientation } = await withoutExif(blob);
    const stored = await decodeByHost(plain, header);
    if (orientation === 1) return stored;
    return uprightFrom(pixelsOf(stored, orientation)).finally(() => stored.close());
  }
  if (header.format !== 'heic') return decodeByHost(blob, header);
  return decodeByHost(blob, header).catch(async () => {
    const decodeHeic = await import('./decoders/heic').then(({ loadHeicDecoder }) => loadHeicDecoder()).catch(missing);
    return uprightFrom(await decodeHeic(blob, name, preview));
  });
}

/**
 * Decodes a picture when the memory budget allows, and closes it after `use`, which must not wait for another. The
 * limits are checked from the header, before decoding.
 */
export async function withPicture<T>(
  blob: Blob,
  name: string,
  use: (picture: Decoded, header: PictureHeader) => T | Promise<T>,
  shortcuts: Shortcuts = {},
): Promise<T> {
  const header = await readPictureHeader(blob, name);
  return withinMemoryBudget(header.width * header.height, async () => {
    const picture = await decode(blob, name, header, shortcuts).catch((cause: unknown) => {
      if (cause instanceof RungError) throw cause;
      const what = `${name} cannot be decoded as ${header.format.toUpperCase()}: ${messageOf(cause).split('\n')[0]}`;
      throw new RungError('bad-input', `${what}. Save it again as JPEG or PNG.`, { cause });
    });
    try {
      return await use(picture, header);
    } finally {
      picture.close();
    }
  });
}
