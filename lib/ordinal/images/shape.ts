/** A picture's upright size, without decoding it. */
import { unreachable } from '../math/errors';
import type { Size } from '../math/types';
import { uprightSize } from './decoders/upright';
import { readPictureHeader, type PictureHeader } from './headers/header';
import { orientationOf, segmentsOf } from './headers/jpeg';
import { readTiffTags } from './headers/tiff';

/** A turn is recorded within this many bytes, except in a TIFF or a WebP. */
const HEAD = 131_072;
/** The EXIF orientation for a quarter turn. */
const QUARTER_TURN = 6;

async function bytesOf(blob: Blob): Promise<Uint8Array> {
  return new Uint8Array(await blob.arrayBuffer());
}

async function orientationIn(blob: Blob, { format, exif }: PictureHeader): Promise<number | undefined> {
  if (format === 'tiff') return readTiffTags(await bytesOf(blob)).t274?.[0];
  const head = await bytesOf(blob.slice(0, HEAD));
  if (format === 'jpeg') return orientationOf(segmentsOf(head));
  const text = new TextDecoder('latin1').decode(head);
  if (format === 'heic' || format === 'avif') {
    // HEIF's EXIF does not count. A box of nine bytes holds the number of quarter turns.
    const box = text.indexOf('\0\0\0\tirot');
    return box >= 0 && head[box + 8] % 2 === 1 ? QUARTER_TURN : undefined;
  }
  if (!exif && !(format === 'png' && text.includes('eXIf'))) return undefined;
  const { readOrientation } = await import('./metadata').catch(unreachable);
  return readOrientation(blob).catch(() => undefined);
}

export async function readUprightSize(blob: Blob, name: string): Promise<Size> {
  const header = await readPictureHeader(blob, name);
  return uprightSize(header, (await orientationIn(blob, header)) ?? 1);
}
