/** The segments of a JPEG before its pixels, and what they say of how to show it. */
import { joinedBytes } from '../../math/numbers';
import { readTiffTags } from './tiff';

export const MARKER = {
  baselineFrame: 0xc0,
  extendedFrame: 0xc1,
  huffmanTables: 0xc4,
  firstRestart: 0xd0,
  lastRestart: 0xd7,
  scan: 0xda,
  quantisers: 0xdb,
  restartInterval: 0xdd,
  exif: 0xe1,
  profile: 0xe2,
  adobe: 0xee,
} as const;

/** A real file has a few hundred at most. */
const MOST_SEGMENTS = 1000;

export interface Segment {
  readonly marker: number;
  /** Without the marker and the length. */
  readonly data: Uint8Array;
  /** Where the next one starts in the file. */
  readonly end: number;
}

/** Up to the first scan's header, or as far as the bytes go and make sense. */
export function segmentsOf(bytes: Uint8Array): Segment[] {
  const segments: Segment[] = [];
  for (let at = 2; bytes[at] === 0xff && at + 4 <= bytes.length && segments.length < MOST_SEGMENTS;) {
    const marker = bytes[at + 1];
    const end = at + 2 + 256 * bytes[at + 2] + bytes[at + 3];
    // Any number of 0xff may pad a marker.
    if (marker !== 0xff) segments.push({ marker, data: bytes.subarray(at + 4, end), end });
    if (marker === MARKER.scan) break;
    at = marker === 0xff ? at + 1 : end;
  }
  return segments;
}

/** What follows `name` in each segment with this marker that starts with it. */
export function namedSegments(segments: readonly Segment[], wanted: number, name: string): Uint8Array[] {
  return segments
    .filter(({ marker, data }) => marker === wanted && String.fromCharCode(...data.subarray(0, name.length)) === name)
    .map(({ data }) => data.subarray(name.length));
}

/** As in EXIF, from 1 to 8. EXIF that cannot be read turns nothing. */
export function orientationOf(segments: readonly Segment[]): number {
  const exif = namedSegments(segments, MARKER.exif, 'Exif\0\0').at(0);
  try {
    return (exif && readTiffTags(exif).t274?.[0]) ?? 1;
  } catch {
    return 1;
  }
}

/** The ICC profile, whose parts each start with their number and their count. */
export function profileOf(segments: readonly Segment[]): Uint8Array | undefined {
  const parts = namedSegments(segments, MARKER.profile, 'ICC_PROFILE\0').sort((a, b) => a[0] - b[0]);
  return parts.length > 0 ? joinedBytes(parts.map((part) => part.subarray(2))) : undefined;
}
