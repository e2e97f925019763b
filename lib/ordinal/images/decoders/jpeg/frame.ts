/** How a JPEG's pixels are coded, for the kind that cameras write: baseline, in YCbCr, in one scan. */
import { range, sum } from '../../../math/numbers';
import type { Size } from '../../../math/types';
import { MARKER, namedSegments, type Segment } from '../../headers/jpeg';
import { BLOCK, codeOf, type Code } from './huffman';

export interface Component {
  /** Its blocks in each unit of the scan. */
  readonly across: number;
  readonly down: number;
  /** In zigzag order. */
  readonly quantiser: readonly number[];
  readonly dc: Code;
  readonly ac: Code;
}

export interface Frame extends Size {
  /** Y, Cb and Cr. Y has the most blocks both ways. */
  readonly components: readonly Component[];
  /** The units from one restart marker to the next, or 0. */
  readonly restartInterval: number;
  /** Where the coded blocks start in the file. */
  readonly start: number;
}

const SAMPLINGS = [0x11, 0x12, 0x21, 0x22];
/** In Adobe's segment, the place of the byte that is 0 where the components are R, G and B. */
const ADOBE_TRANSFORM = 6;

function wordAt(data: Uint8Array, at: number): number {
  return 256 * data[at] + data[at + 1];
}

/** By number. A segment holds any count of them, and a later one replaces an earlier. */
function tablesIn<T>(
  segments: readonly Segment[],
  wanted: number,
  read: (data: Uint8Array) => [number: number, table: T, length: number],
): Map<number, T> {
  const tables = new Map<number, T>();
  for (const { data } of segments.filter(({ marker }) => marker === wanted)) {
    for (let at = 0; at < data.length;) {
      const [number, table, length] = read(data.subarray(at));
      if ((at += length) <= data.length) tables.set(number, table);
    }
  }
  return tables;
}

/** Undefined for any other kind, and for one whose header lacks something. */
export function frameOf(segments: readonly Segment[]): Frame | undefined {
  const last = (...markers: number[]): Segment | undefined =>
    segments.findLast(({ marker }) => markers.includes(marker));
  const frame = segments.find(({ marker }) => marker === MARKER.baselineFrame || marker === MARKER.extendedFrame)?.data;
  const scan = last(MARKER.scan);
  if (!frame || !scan || frame[0] !== 8 || frame[5] !== 3 || scan.data[0] !== 3) return undefined;
  const isRgb =
    String.fromCharCode(frame[6], frame[9], frame[12]) === 'RGB' ||
    namedSegments(segments, MARKER.adobe, 'Adobe').some((data) => data[ADOBE_TRANSFORM] === 0);
  if (isRgb || !SAMPLINGS.includes(frame[7]) || frame[10] !== 0x11 || frame[13] !== 0x11) return undefined;

  const quantisers = tablesIn(segments, MARKER.quantisers, (data) => {
    const wide = data[0] > 15;
    const steps = range(BLOCK).map((k) => (wide ? wordAt(data, 1 + 2 * k) : data[1 + k]));
    return [data[0] & 15, steps, 1 + (wide ? 2 : 1) * BLOCK];
  });
  const codes = tablesIn(segments, MARKER.huffmanTables, (data) => [
    data[0],
    data,
    17 + sum([...data.subarray(1, 17)]),
  ]);
  const components = range(3).flatMap((i): Component[] => {
    const [id, sampling, quantiserNumber] = frame.subarray(6 + 3 * i);
    const [scanned, numbers] = scan.data.subarray(1 + 2 * i);
    const quantiser = quantisers.get(quantiserNumber);
    const [dc, ac] = [numbers >> 4, 16 + (numbers & 15)].map((number) => {
      const table = codes.get(number);
      return table && codeOf(table.subarray(1, 17), table.subarray(17));
    });
    return id === scanned && quantiser && dc && ac
      ? [{ across: sampling >> 4, down: sampling & 15, quantiser, dc, ac }]
      : [];
  });
  if (components.length < 3) return undefined;
  const restart = last(MARKER.restartInterval);
  const restartInterval = restart ? wordAt(restart.data, 0) : 0;
  return { width: wordAt(frame, 3), height: wordAt(frame, 1), components, restartInterval, start: scan.end };
}
