import type { Raster } from '../../images/loops';
import { loadSharp } from './package';

export async function encodeJpeg({ width, height, data }: Raster): Promise<Blob> {
  const jpeg = loadSharp()(data, { raw: { width, height, channels: 3 } }).jpeg();
  return new Blob([new Uint8Array(await jpeg.toBuffer())], { type: 'image/jpeg' });
}
