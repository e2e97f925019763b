/**
 * The one path from a picture to the network's input, for training, preview and export. It is plain arithmetic, not
 * the canvas's scaling, which differs from browser to browser.
 */
import { instantiate } from '../hosts/wasm';
import { clamp } from '../math/numbers';
import type { Box, Size } from '../math/types';
import { JS_LOOPS, triangles, type Affine, type PixelSource, type Raster } from './loops';
import { simdLoops } from './simd-loops';

export type { Affine, Raster };

export function applyAffine({ a, b, c, d, x, y }: Affine, u: number, v: number): [number, number] {
  return [a * u + b * v + x, c * u + d * v + y];
}

let loops = JS_LOOPS;

/** Changes nothing but the speed, so it is no fault if it fails. `folder` is the address of the binaries. */
export async function speedUpLoops(folder: string): Promise<void> {
  loops = await instantiate(`${folder}kernels-pixels.wasm`).then(simdLoops, () => loops);
}

/** Stretches a box of the picture, in pixels, to a size. It agrees with Pillow's `resize(size, BILINEAR, box)`. */
export function resize(source: PixelSource, box: Box, { width, height }: Size): Raster {
  const columns = triangles(box.x, box.width, width, source.width);
  const rows = triangles(box.y, box.height, height, source.height);
  return { width, height, data: loops.stretch(source, columns, rows) };
}

/** Samples a raster bilinearly where `toInput` sends each output pixel. Beyond it lies black, or its edge drawn out. */
export function warp(input: Raster, toInput: Affine, { width, height }: Size, beyond: 'black' | 'edge'): Raster {
  return { width, height, data: loops.warp(input, toInput, { width, height }, beyond === 'black') };
}

/** Cuts out the square that `toPicture` sends the unit square to. It may be turned, and reach beyond the picture. */
export function cutSquare(source: PixelSource, toPicture: Affine, side: number): Raster {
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
  const scaleX = near.width / width;
  const scaleY = near.height / height;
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
