/** Reads one component's blocks, each as the means of a few equal cells. No block is ever made in full. */
import { mean, range } from '../../../math/numbers';
import type { Component } from './frame';
import { BLOCK, ENDED, entryAt, QUICK_BITS, SIXTEEN_ZEROS, skipsOf } from './huffman';

const SIDE = 8;
/** The blocks are coded about 128. A byte array rounds a half to even and libjpeg rounds it up, hence the rest. */
const MIDDLE = 128 + 1 / 1024;
/** What `read` gives for bits that are no block. */
export const DAMAGED = -1;

/** Each coefficient's horizontal and vertical frequency, in the order of the file. */
const ZIGZAG = range(BLOCK)
  .map((i) => [i % SIDE, Math.floor(i / SIDE)])
  .sort(([u, v], [otherU, otherV]) => u + v - otherU - otherV || ((u + v) % 2 ? v - otherV : u - otherU));

/** The mean of the inverse DCT's wave of this frequency over one of `cells` equal parts of a block's side. */
function waveMean(frequency: number, cell: number, cells: number): number {
  const length = SIDE / cells;
  const wave = range(length).map((t) => Math.cos(((2 * (cell * length + t) + 1) * frequency * Math.PI) / (2 * SIDE)));
  return (mean(wave) * (frequency === 0 ? Math.SQRT1_2 : 1)) / 2;
}

/** The bits from `position` on, of which at least 25 are real. */
function bitsAt(data: DataView, position: number): number {
  return data.getInt32(position >>> 3) << (position & 7);
}

/** A value of `size` bits, from 1 to 15. One that starts with a 0 is negative. */
function valueAt(data: DataView, position: number, size: number): number {
  const bits = bitsAt(data, position);
  return (bits >>> (32 - size)) + (~(bits >> 31) & (1 - (1 << size)));
}

/** Where a component's cells go: every third byte of rows that lie `stride` bytes apart. */
export interface Plane {
  readonly bytes: Uint8ClampedArray;
  readonly stride: number;
}

export class BlockReader {
  /** The last block's DC coefficient, from which the next one's is coded. */
  level = 0;
  /** For each coefficient, what one step of it adds to each cell. Float32 hides how engines round a cosine. */
  private readonly weights: Float32Array;
  /** For each cell, its byte from the block's first. */
  private readonly offsets: Int32Array;
  private readonly skips: Uint16Array;

  constructor(
    private readonly component: Component,
    private readonly plane: Plane,
    readonly columns: number,
    readonly rows: number,
  ) {
    // Two cells are each listed twice, to make four.
    const cells = range(columns * rows === 2 ? 4 : columns * rows).map((i) => [
      i % columns,
      Math.floor(i / columns) % rows,
    ]);
    const weights = ZIGZAG.flatMap(([u, v], k) =>
      cells.map(([x, y]) => component.quantiser[k] * waveMean(u, x, columns) * waveMean(v, y, rows)),
    );
    this.weights = Float32Array.from(weights);
    this.offsets = Int32Array.from(cells, ([x, y]) => y * plane.stride + 3 * x);
    this.skips = skipsOf(component.ac);
  }

  /**
   * Reads the block at a position in bits into the plane, from the byte `at` on, and gives the next block's position.
   * It throws a RangeError past the data's end.
   */
  read(data: DataView, position: number, at: number): number {
    const entry = entryAt(this.component.dc, bitsAt(data, position));
    const size = entry & 255;
    if (entry === 0 || size > 15) return DAMAGED;
    position += entry >> 8;
    if (size > 0) this.level += valueAt(data, position, size);
    // No wave moves the mean of a whole block.
    if (this.offsets.length === 1) {
      this.plane.bytes[at] = this.level * this.weights[0] + MIDDLE;
      return this.skipWaves(data, position + size);
    }
    let next = DAMAGED;
    for (let cell = 0; cell < this.offsets.length; cell += 4) next = this.addWaves(data, position + size, at, cell);
    return next;
  }

  private skipWaves(data: DataView, position: number): number {
    const { skips } = this;
    for (let k = 1; k < BLOCK;) {
      const bits = bitsAt(data, position);
      const skip = skips[bits >>> (32 - QUICK_BITS)];
      const next = k + (skip >> 6);
      if (next < BLOCK) {
        position += skip & (ENDED - 1);
        if (skip & ENDED) break;
        k = next;
        continue;
      }
      // A long code, or the block's last coefficient, after which the bits are another block's.
      const entry = entryAt(this.component.ac, bits);
      if (entry === 0) return DAMAGED;
      position += (entry >> 8) + (entry & 15);
      if ((entry & 15) === 0 && (entry & 255) !== SIXTEEN_ZEROS) break;
      k += ((entry >> 4) & 15) + 1;
    }
    return position;
  }

  /** Writes four cells from `cell` on. Their sums stay in registers, which gains more than reading a block again costs. */
  private addWaves(data: DataView, position: number, at: number, cell: number): number {
    const { weights, offsets } = this;
    const { ac } = this.component;
    let first = 0;
    let second = 0;
    let third = 0;
    let fourth = 0;
    for (let k = 1; k < BLOCK; k++) {
      const entry = entryAt(ac, bitsAt(data, position));
      const size = entry & 15;
      position += entry >> 8;
      k += (entry >> 4) & 15;
      if (size === 0) {
        if (entry === 0) return DAMAGED;
        if ((entry & 255) === SIXTEEN_ZEROS) continue;
        break;
      }
      if (k >= BLOCK) return DAMAGED;
      const value = valueAt(data, position, size);
      const from = k * offsets.length + cell;
      position += size;
      first += value * weights[from];
      second += value * weights[from + 1];
      third += value * weights[from + 2];
      fourth += value * weights[from + 3];
    }
    const { bytes } = this.plane;
    const mean = this.level * weights[0] + MIDDLE;
    bytes[at + offsets[cell]] = mean + first;
    bytes[at + offsets[cell + 1]] = mean + second;
    bytes[at + offsets[cell + 2]] = mean + third;
    bytes[at + offsets[cell + 3]] = mean + fourth;
    return position;
  }
}
