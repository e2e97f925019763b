import { encodeJpeg } from '#host/worker';
import type { PixelSource } from './loops';
import { resize } from './raster';

/** A copy for people to look at, whose longer side is at most `side`. */
export function smallJpeg(source: PixelSource, side: number): Promise<Blob> {
  const factor = Math.min(1, side / Math.max(source.width, source.height));
  const [width, height] = [source.width, source.height].map((length) => Math.ceil(length * factor));
  return encodeJpeg(resize(source, { x: 0, y: 0, width: source.width, height: source.height }, { width, height }));
}
