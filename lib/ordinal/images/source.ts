import type { Size } from '../math/types';

/** An upright picture's pixels as RGBA, with anything transparent laid over white. */
export interface Source extends Size {
  row(y: number): Uint8ClampedArray;
}

/** A large photo is read a strip of this many pixels at a time, so it is never in memory twice. */
const STRIP_PIXELS = 4_000_000;

export function sourceOf(bitmap: ImageBitmap): Source {
  const { width, height } = bitmap;
  const stripHeight = Math.max(1, Math.min(height, Math.floor(STRIP_PIXELS / width)));
  const context = new OffscreenCanvas(width, stripHeight).getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error(`The browser gave no canvas of ${width} × ${stripHeight} pixels`);
  context.fillStyle = 'white';
  let top = -Infinity;
  let strip = new Uint8ClampedArray(0);
  return {
    width,
    height,
    row(y) {
      if (y < top || y >= top + stripHeight) {
        top = y - (y % stripHeight);
        context.fillRect(0, 0, width, stripHeight);
        context.drawImage(bitmap, 0, -top);
        strip = context.getImageData(0, 0, width, stripHeight).data;
      }
      return strip.subarray(4 * width * (y - top), 4 * width * (y - top + 1));
    },
  };
}
