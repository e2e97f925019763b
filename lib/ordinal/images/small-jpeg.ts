import { encodeJpeg } from '#host/worker';
import { scaledBox, WHOLE } from '../math/boxes';
import type { Box } from '../math/types';
import type { PixelSource } from './loops';
import { resize } from './raster';

/** A copy for people to look at, whose longer side is at most `side`. */
export function smallJpeg(source: PixelSource, side: number, region: Box = WHOLE): Promise<Blob> {
  const box = scaledBox(region, source);
  const factor = Math.min(1, side / Math.max(box.width, box.height));
  const [width, height] = [box.width, box.height].map((length) => Math.ceil(length * factor));
  return encodeJpeg(resize(source, box, { width, height }));
}
