/**
 * A JPEG at an eighth or a quarter of its size, straight from its coefficients. The hosts' own decoders cannot serve:
 * Chromium alone gives such pixels, sharp always resamples them, and Firefox and WebKit decode in full. A model's scores
 * would then differ from host to host.
 */
import type { Size } from '../../../math/types';
import { orientationOf, profileOf, segmentsOf } from '../../headers/jpeg';
import type { Pixels } from '../channels';
import { uprightSize } from '../upright';
import { frameOf } from './frame';
import { decodeScan } from './scan';

const FACTORS = [8, 4];

/** At the smallest upright size that is `enough`. Undefined if none is, or if the file is of another kind or damaged. */
export function decodeReduced(file: Uint8Array, enough: (size: Size) => boolean): Pixels | undefined {
  const segments = segmentsOf(file);
  const [frame, orientation] = [frameOf(segments), orientationOf(segments)];
  if (!frame) return undefined;
  const { width, height } = uprightSize(frame, orientation);
  const factor = FACTORS.find((each) => enough({ width: Math.ceil(width / each), height: Math.ceil(height / each) }));
  try {
    const stored = factor === undefined ? undefined : decodeScan(file, frame, factor);
    return stored && { ...stored, orientation, profile: profileOf(segments) };
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
