/** `WorkerHost` in a browser. */
import { expose } from 'comlink';
import type { SentPicture } from '../host';
import { fromBitmap, type DecodedBitmap } from './decode';
import type { Raster } from '../../images/loops';

export { decode, fromPixels } from './decode';
export { testDecoding } from './test-decoding';

/** Holds a lock until this worker ends, and tells the page its name. A page on plain http has no locks. */
export function serve(api: object): Promise<void> {
  expose(api);
  const lock = `rung-worker-${Math.random()}`;
  return new Promise((resolve) => {
    const hold = (): Promise<never> => new Promise(() => resolve(postMessage({ lock })));
    if (navigator.locks) navigator.locks.request(lock, hold).catch(() => resolve());
    else resolve();
  });
}

export async function receivePicture({ content }: SentPicture): Promise<Blob | DecodedBitmap> {
  return content instanceof Blob ? content : fromBitmap(content as ImageBitmap);
}

export async function borrowFiles(lent: unknown): Promise<readonly Blob[]> {
  return lent as Blob[];
}

export { withSlots } from './slots';

export function gigabytes(): number | undefined {
  return (navigator as { deviceMemory?: number }).deviceMemory;
}

export function encodeJpeg({ width, height, data }: Raster): Promise<Blob> {
  const pixels = new ImageData(width, height);
  pixels.data.fill(255);
  for (let i = 0; i < data.length; i++) pixels.data[i + Math.floor(i / 3)] = data[i];
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d')?.putImageData(pixels, 0, 0);
  return canvas.convertToBlob({ type: 'image/jpeg', quality: 0.85 });
}
