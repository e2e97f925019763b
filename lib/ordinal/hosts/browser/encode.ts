import type { Raster } from '../../images/loops';

export function encodeJpeg({ width, height, data }: Raster): Promise<Blob> {
  const pixels = new ImageData(width, height);
  pixels.data.fill(255);
  for (let i = 0; i < data.length; i++) pixels.data[i + Math.floor(i / 3)] = data[i];
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d')?.putImageData(pixels, 0, 0);
  return canvas.convertToBlob({ type: 'image/jpeg', quality: 0.85 });
}
