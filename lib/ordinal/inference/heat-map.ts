/** The head is linear in means over pixels, so each pixel's part in the score is known exactly. */
import type { Grid } from '../models/backbone';
import type { Size } from '../math/types';
import { range } from '../math/numbers';

/** How much of each of `from` equal cells lies in each of `to` equal cells: [from, to, share]. */
function overlaps(from: number, to: number): [number, number, number][] {
  return range(from).flatMap((i) =>
    range(to).flatMap((j): [number, number, number][] => {
      const share = Math.min(i + 1, ((j + 1) * from) / to) - Math.max(i, (j * from) / to);
      return share > 0 ? [[i, j, share]] : [];
    }),
  );
}

/** The cells add up to the head's score, less its score for the `average` features. */
export function heatOf(maps: readonly Grid[], kernel: Float32Array, average: Float32Array, size: Size): Float32Array {
  const heat = new Float32Array(size.width * size.height);
  let offset = 0;
  for (const { width, height, values } of maps) {
    const channels = values.length / (width * height);
    const parts = new Float64Array(width * height);
    for (let pixel = 0; pixel < parts.length; pixel++) {
      for (let c = 0; c < channels; c++)
        parts[pixel] += kernel[offset + c] * (values[pixel * channels + c] - average[offset + c]);
    }
    const columns = overlaps(width, size.width);
    for (const [y, row, down] of overlaps(height, size.height)) {
      for (const [x, column, across] of columns)
        heat[row * size.width + column] += (parts[y * width + x] * down * across) / parts.length;
    }
    offset += channels;
  }
  return heat;
}
