import type { Size } from '../math/types';

/** An upright picture's pixels as RGBA, with anything transparent laid over white. */
export interface PixelSource extends Size {
  row(y: number): Uint8ClampedArray;
}
