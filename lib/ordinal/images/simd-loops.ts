/** The loops on WebAssembly (simd/). They run at full speed from their first call, which JavaScript does not. */
import { sum } from '../math/numbers';
import { JS_LOOPS, spanOf, type Loops, type Triangle } from './loops';

/** WebAssembly's memory never shrinks, so larger work is left to JavaScript. */
const MOST_BYTES = 32_000_000;
const PAGE = 65_536;
/** A narrowed pixel is four floats. */
const PIXEL = 16;

type Simd = Record<'narrowRow' | 'blendRows' | 'warpRow', (...parameters: number[]) => void> & {
  readonly memory: WebAssembly.Memory;
};

function bytesOf(triangles: readonly Triangle[]): number {
  return sum(triangles.map(({ weights }) => 8 + weights.byteLength));
}

export function simdLoops({ exports }: WebAssembly.Instance): Loops {
  const simd = exports as unknown as Simd;
  const { memory } = simd;

  /** The addresses of parts of these sizes, if they fit. */
  function layOut(...sizes: number[]): number[] | undefined {
    let end = 0;
    const starts = sizes.map((size) => {
      const start = end;
      // Each part starts on a whole pixel, and has a byte to spare.
      end += PIXEL * Math.ceil((size + 1) / PIXEL);
      return start;
    });
    if (end > MOST_BYTES) return undefined;
    if (end > memory.buffer.byteLength) memory.grow(Math.ceil((end - memory.buffer.byteLength) / PAGE));
    return starts;
  }

  /** Gives each triangle's address. */
  function write(triangles: readonly Triangle[], at: number): number[] {
    const integers = new Uint32Array(memory.buffer);
    const floats = new Float32Array(memory.buffer);
    return triangles.map(({ first, weights }) => {
      const start = at;
      integers[at / 4] = first;
      integers[at / 4 + 1] = weights.length;
      floats.set(weights, at / 4 + 2);
      at += 8 + weights.byteLength;
      return start;
    });
  }

  return {
    stretch(source, columns, rows) {
      const [left, right] = spanOf(columns);
      const [top, bottom] = spanOf(rows);
      const width = columns.length;
      const length = 3 * columns.length * rows.length;
      const starts = layOut(bytesOf(columns), bytesOf(rows), 4 * right, PIXEL * width * (bottom - top), length);
      if (!starts) return JS_LOOPS.stretch(source, columns, rows);
      const [across, down, row, narrowed, output] = starts;
      const bytes = new Uint8ClampedArray(memory.buffer);
      const narrowedAt = (y: number): number => narrowed + PIXEL * width * (y - top);
      write(columns, across);
      for (let y = top; y < bottom; y++) {
        bytes.set(source.row(y).subarray(4 * left, 4 * right), row + 4 * left);
        simd.narrowRow(narrowedAt(y), row, across, width);
      }
      write(rows, down).forEach((triangle, y) =>
        simd.blendRows(output + 3 * width * y, narrowedAt(rows[y].first), triangle, width),
      );
      return bytes.slice(output, output + length);
    },

    warp(input, toInput, { width, height }, black) {
      const length = 3 * width * height;
      const starts = layOut(6 * Float64Array.BYTES_PER_ELEMENT, input.data.length + 3 * input.width + 8, length);
      if (!starts) return JS_LOOPS.warp(input, toInput, { width, height }, black);
      const [map, pixels, output] = starts;
      const { a, b, c, d, x, y } = toInput;
      new Float64Array(memory.buffer, map, 6).set([a, b, c, d, x, y]);
      const bytes = new Uint8ClampedArray(memory.buffer).fill(0, output, output + length);
      bytes.set(input.data, pixels);
      for (let v = 0; v < height; v++)
        simd.warpRow(output + 3 * width * v, pixels, input.width, input.height, map, v + 0.5, width, Number(black));
      return bytes.slice(output, output + length);
    },
  };
}
