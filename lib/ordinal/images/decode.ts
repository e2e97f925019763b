/** A picture file to upright pixels: by the host where it does that well, else by decoders that both hosts share. */
import { decode as decodeByHost, fromPixels } from '#host/worker';
import { messageOf, refuse, RungError, unreachable } from '../math/errors';
import { LARGE_PHOTO } from '../math/limits';
import type { Size, ValueRange } from '../math/types';
import type { Depth, Pixels } from './decoders/channels';
import { upright } from './decoders/upright';
import { readPictureHeader, type PictureHeader } from './headers/header';
import { withinMemoryBudget, withinSharedBudget } from './memory-budget';

type Decoded = Awaited<ReturnType<typeof fromPixels>>;

/** Whether a picture of this upright size would serve in place of the full one. */
export type Enough = (size: Size) => boolean;

/** How a picture is to be read. */
export interface Decoding {
  /** A large JPEG, decoded at a reduced size, may stand in for it. */
  readonly reduced?: Enough;
  /** So may the preview inside a HEIC file. Its pixels are the camera's own making, so no model may see them. */
  readonly preview?: Enough;
  /** For more than 8 bits a channel. By default it is the picture's own likeliest range, which is right to look at. */
  readonly range?: (depth: Depth, name: string) => ValueRange;
}

/** For a copy that people look at, whose longer side is at most `side`. */
export function shortcutsToShow(side: number): Decoding {
  const enough: Enough = ({ width, height }) => Math.max(width, height) >= side;
  return { reduced: enough, preview: enough };
}

/** A decoder that does not arrive says nothing about the picture, which must not be dropped as a bad one. */
function missingDecoder(name: string, { format }: PictureHeader): (cause: unknown) => never {
  return (cause) => {
    const message = `The ${format.toUpperCase()} decoder for ${name} did not load. Check the connection.`;
    throw new RungError('download', message, { cause });
  };
}

/** Upright, and in sRGB. */
async function finished(stored: Pixels): Promise<Decoded> {
  const pixels = upright(stored);
  const { width, height, profile } = pixels;
  if (!profile) return fromPixels(pixels);
  const { profiledPng } = await import('./decoders/profiled-png').catch(unreachable);
  const png = decodeByHost(profiledPng(pixels, profile), { format: 'png', width, height, deep: false });
  // A profile that is damaged counts as none, as it does in a JPEG.
  return png.catch(() => fromPixels(pixels));
}

async function decodeSmaller(
  blob: Blob,
  name: string,
  header: PictureHeader,
  enough?: Enough,
): Promise<Decoded | undefined> {
  if (!enough || header.format !== 'jpeg' || header.width * header.height <= LARGE_PHOTO) return undefined;
  const { decodeReduced } = await import('./decoders/jpeg/reduced').catch(missingDecoder(name, header));
  const pixels = decodeReduced(new Uint8Array(await blob.arrayBuffer()), enough);
  return pixels && finished(pixels);
}

async function decodeWhole(
  blob: Blob,
  name: string,
  header: PictureHeader,
  { preview, range }: Decoding,
): Promise<Decoded> {
  const missing = missingDecoder(name, header);
  const choose = (depth: Depth): ValueRange => range?.(depth, name) ?? depth.range;
  if (header.format === 'tiff') {
    const { decodeTiff } = await import('./decoders/tiff').catch(missing);
    return finished(await decodeTiff(blob, choose));
  }
  if (header.deep) {
    const { decodeDeepPng } = await import('./decoders/deep-png').catch(missing);
    const pixels = await decodeDeepPng(blob, header, choose);
    if (pixels) return finished(pixels);
  }
  if (header.exif) {
    const { withoutExif, pixelsOf } = await import('./decoders/webp').catch(missing);
    const { plain, orientation } = await withoutExif(blob);
    const stored = await decodeByHost(plain, header);
    if (orientation === 1) return stored;
    return finished(pixelsOf(stored, orientation)).finally(() => stored.close());
  }
  if (header.format !== 'heic') return decodeByHost(blob, header);
  return decodeByHost(blob, header).catch(async () => {
    const decodeHeic = await import('./decoders/heic').then(({ loadHeicDecoder }) => loadHeicDecoder()).catch(missing);
    return finished(await decodeHeic(blob, name, preview));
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
  decoding: Decoding = {},
): Promise<T> {
  const header = await readPictureHeader(blob, name);
  const pixels = header.width * header.height;
  const refuse = (cause: unknown): never => {
    if (cause instanceof RungError) throw cause;
    const what = `${name} cannot be decoded as ${header.format.toUpperCase()}: ${messageOf(cause).split('\n')[0]}`;
    throw new RungError('bad-input', `${what}. Save it again as JPEG or PNG.`, { cause });
  };
  async function useAndClose(picture: Decoded): Promise<T> {
    try {
      return await use(picture, header);
    } finally {
      picture.close();
    }
  }
  return withinMemoryBudget(pixels, async () => {
    const smaller = await decodeSmaller(blob, name, header, decoding.reduced).catch(refuse);
    if (smaller) return useAndClose(smaller);
    return withinSharedBudget(pixels, async () =>
      useAndClose(await decodeWhole(blob, name, header, decoding).catch(refuse)),
    );
  });
}

/** How far a picture may reach beyond the range, as a share of it, and only be clipped. */
const MARGIN = 0.25;

/**
 * Reads pictures of more than 8 bits by one range, the model's. By its own values a dark 12-bit X-ray would pass for a
 * 10-bit one, four times too bright. A model that saw no such picture takes only those that leave no doubt.
 */
export function byRange(range: ValueRange | null): (depth: Depth, name: string) => ValueRange {
  return ({ kind, range: own, lowest, highest }, name) => {
    if (kind === 'sure' || (kind === 'full' && !range)) return own;
    const values = `${name} has values from ${lowest} to ${highest}`;
    if (!range)
      refuse(
        `${values}, and does not say which is white. This model learned from no such picture. Save it with 8 bits a channel.`,
      );
    const [black, white] = range;
    const margin = MARGIN * (white - black);
    if (lowest >= black - margin && highest <= white + margin) return range;
    return refuse(
      `${values}, and this model learned from ${black} to ${white}. Save it with that range, or with 8 bits a channel.`,
    );
  };
}
