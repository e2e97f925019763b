/**
 * The one path from a picture to the network's input, for training, preview and export. It is plain arithmetic, not
 * the canvas's scaling, which differs from browser to browser.
 */
import type { Size } from '../core/mobilenet';
import { clamp, range } from '../core/numbers';
import type { Box } from '../core/types';
import type { Source } from './source';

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

export function applyAffine({ a, b, c, d, x, y }: Affine, u: number, v: number): [number, number] {
  return [a * u + b * v + x, c * u + d * v + y];
}

/** For each output pixel, the weights of a triangle as wide as two of them, and the first input pixel under it. */
function triangles(
  start: number,
  length: number,
  count: number,
  limit: number,
): { first: number; weights: Float32Array }[] {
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

/** Stretches a box of the picture, in pixels, to a size. It agrees with Pillow's `resize(size, BILINEAR, box)`. */
export function resize(source: Source, box: Box, { width, height }: Size): Raster {
  const columns = triangles(box.x, box.width, width, source.width);
  const rows = triangles(box.y, box.height, height, source.height);
  const top = rows[0].first;
  const bottom = rows[height - 1].first + rows[height - 1].weights.length;
  const stride = 3 * width;

  const narrowed = new Float32Array(stride * (bottom - top));
  for (let y = top, at = 0; y < bottom; y++) {
    const row = source.row(y);
    for (let x = 0; x < width; x++) {
      const { first, weights } = columns[x];
      let red = 0;
      let green = 0;
      let blue = 0;
      for (let j = 0, from = 4 * first; j < weights.length; j++, from += 4) {
        red += weights[j] * row[from];
        green += weights[j] * row[from + 1];
        blue += weights[j] * row[from + 2];
      }
      narrowed[at++] = red;
      narrowed[at++] = green;
      narrowed[at++] = blue;
    }
  }

  const data = new Uint8ClampedArray(stride * height);
  const line = new Float32Array(stride);
  rows.forEach(({ first, weights }, y) => {
    line.fill(0);
    for (let j = 0, from = (first - top) * stride; j < weights.length; j++, from += stride) {
      for (let i = 0; i < stride; i++) line[i] += weights[j] * narrowed[from + i];
    }
    data.set(line, y * stride);
  });
  return { width, height, data };
}

/** Samples a raster bilinearly where `toInput` sends each output pixel. Beyond it lies black, or its edge drawn out. */
export function warp(input: Raster, toInput: Affine, { width, height }: Size, beyond: 'black' | 'edge'): Raster {
  const data = new Uint8ClampedArray(3 * width * height);
  const pixels = input.data;
  for (let v = 0.5, at = 0; v < height; v++) {
    for (let u = 0.5; u < width; u++, at += 3) {
      const exactX = toInput.a * u + toInput.b * v + toInput.x;
      const exactY = toInput.c * u + toInput.d * v + toInput.y;
      if (beyond === 'black' && (exactX < 0 || exactY < 0 || exactX > input.width || exactY > input.height)) continue;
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
  return { width, height, data };
}

/** Cuts out the square that `toPicture` sends the unit square to. It may be turned, and reach beyond the picture. */
export function cutSquare(source: Source, toPicture: Affine, side: number): Raster {
  const corners = [0, 1].flatMap((u) => [0, 1].map((v) => applyAffine(toPicture, u, v)));
  const [[x, width], [y, height]] = [source.width, source.height].map((limit, axis) => {
    const values = corners.map((corner) => corner[axis]);
    const start = clamp(Math.floor(Math.min(...values)), 0, limit - 1);
    return [start, clamp(Math.ceil(Math.max(...values)), start + 1, limit) - start];
  });
  // Bilinear sampling skips pixels when it reduces much, so the triangle filter first brings the size near.
  const reduction = Math.min(1, (1.25 * side) / Math.hypot(toPicture.a, toPicture.c));
  const near = resize(
    source,
    { x, y, width, height },
    { width: Math.ceil(width * reduction), height: Math.ceil(height * reduction) },
  );
  const [scaleX, scaleY] = [near.width / width, near.height / height];
  const toNear = {
    a: (toPicture.a * scaleX) / side,
    b: (toPicture.b * scaleX) / side,
    c: (toPicture.c * scaleY) / side,
    d: (toPicture.d * scaleY) / side,
    x: (toPicture.x - x) * scaleX,
    y: (toPicture.y - y) * scaleY,
  };
  return warp(near, toNear, { width: side, height: side }, 'black');
}

export function mirror({ width, height, data: pixels }: Raster): Raster {
  const data = new Uint8ClampedArray(pixels.length);
  for (let start = 0; start < data.length; start += 3 * width) {
    for (let to = start, from = start + 3 * width - 3; from >= start; to += 3, from -= 3) {
      data[to] = pixels[from];
      data[to + 1] = pixels[from + 1];
      data[to + 2] = pixels[from + 2];
    }
  }
  return { width, height, data };
}

/** Rasters of one size as the network takes them: bytes become [−1, 1]. */
export function toBatch(rasters: readonly Raster[]): Size & { values: Float32Array } {
  const [{ width, height }] = rasters;
  const values = new Float32Array(rasters.length * 3 * width * height);
  rasters.forEach(({ data }, index) => {
    for (let i = 0, at = index * data.length; i < data.length; i++) values[at + i] = data[i] * (1 / 127.5) - 1;
  });
  return { width, height, values };
}
