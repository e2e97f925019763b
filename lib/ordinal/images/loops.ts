/** The loops over pixels behind raster.ts, in JavaScript. They define the result, and serve where WebAssembly cannot. */
import { clamp, range } from '../math/numbers';
import type { Size } from '../math/types';

/** An upright picture's pixels as RGBA, with anything transparent laid over white. */
export interface PixelSource extends Size {
  row(y: number): Uint8ClampedArray;
}

/** RGB bytes, row by row. */
export interface Raster extends Size {
  readonly data: Uint8ClampedArray<ArrayBuffer>;
}

/** Sends the point (u, v) to (a·u + b·v + x, c·u + d·v + y). A pixel's middle is at ½. */
export interface Affine {
  readonly a: number;
  readonly b: number;
  readonly c: number;
  readonly d: number;
  readonly x: number;
  readonly y: number;
}

/** Each gives RGB bytes, row by row. */
export interface Loops {
  stretch(source: PixelSource, columns: readonly Triangle[], rows: readonly Triangle[]): Raster['data'];
  warp(input: Raster, toInput: Affine, size: Size, black: boolean): Raster['data'];
}

/** The weights of a triangle as wide as two output pixels, and the first input pixel under it. */
export interface Triangle {
  readonly first: number;
  readonly weights: Float32Array;
}

/** One for each output pixel. */
export function triangles(start: number, length: number, count: number, limit: number): Triangle[] {
  const step = length / count;
  const reach = Math.max(1, step);
  return range(count).map((i) => {
    const centre = clamp(start + (i + 0.5) * step, 0, limit);
    const first = Math.max(0, Math.floor(centre - reach + 0.5));
    const weights = new Float32Array(Math.min(limit, Math.floor(centre + reach + 0.5)) - first);
    let total = 0;
    for (let j = 0; j < weights.length; j++)
      total += weights[j] = Math.max(0, 1 - Math.abs(first + j + 0.5 - centre) / reach);
    for (let j = 0; j < weights.length; j++) weights[j] /= total;
    return { first, weights };
  });
}

/** The first input pixel under any of the triangles, and the one after the last. */
export function spanOf(all: readonly Triangle[]): [number, number] {
  const { first, weights } = all[all.length - 1];
  return [all[0].first, first + weights.length];
}

function narrowRow(row: Uint8ClampedArray, columns: readonly Triangle[], target: Float32Array, at: number): void {
  for (let x = 0; x < columns.length; x++) {
    const { first, weights } = columns[x];
    let red = 0;
    let green = 0;
    let blue = 0;
    for (let j = 0, from = 4 * first; j < weights.length; j++, from += 4) {
      red += weights[j] * row[from];
      green += weights[j] * row[from + 1];
      blue += weights[j] * row[from + 2];
    }
    target[at++] = red;
    target[at++] = green;
    target[at++] = blue;
  }
}

function blendRows(rows: Float32Array, from: number, weights: Float32Array, line: Float32Array): void {
  line.fill(0);
  for (let j = 0; j < weights.length; j++, from += line.length) {
    const weight = weights[j];
    for (let i = 0; i < line.length; i++) line[i] += weight * rows[from + i];
  }
}

export const JS_LOOPS: Loops = {
  stretch(source, columns, rows) {
    const [top, bottom] = spanOf(rows);
    const stride = 3 * columns.length;
    const narrowed = new Float32Array(stride * (bottom - top));
    for (let y = top; y < bottom; y++) narrowRow(source.row(y), columns, narrowed, (y - top) * stride);

    const data = new Uint8ClampedArray(stride * rows.length);
    const line = new Float32Array(stride);
    rows.forEach(({ first, weights }, y) => {
      blendRows(narrowed, (first - top) * stride, weights, line);
      data.set(line, y * stride);
    });
    return data;
  },

  warp(input, toInput, { width, height }, black) {
    const data = new Uint8ClampedArray(3 * width * height);
    const pixels = input.data;
    for (let v = 0.5, at = 0; v < height; v++) {
      for (let u = 0.5; u < width; u++, at += 3) {
        const exactX = toInput.a * u + toInput.b * v + toInput.x;
        const exactY = toInput.c * u + toInput.d * v + toInput.y;
        if (black && (exactX < 0 || exactY < 0 || exactX > input.width || exactY > input.height)) continue;
        const x = clamp(exactX - 0.5, 0, input.width - 1);
        const y = clamp(exactY - 0.5, 0, input.height - 1);
        const across = x - (x | 0);
        const down = y - (y | 0);
        const right = across > 0 ? 3 : 0;
        const below = down > 0 ? 3 * input.width : 0;
        for (let c = 0, from = 3 * ((y | 0) * input.width + (x | 0)); c < 3; c++, from++) {
          const upper = pixels[from] + across * (pixels[from + right] - pixels[from]);
          const lower = pixels[from + below] + across * (pixels[from + below + right] - pixels[from + below]);
          data[at + c] = upper + down * (lower - upper);
        }
      }
    }
    return data;
  },
};
