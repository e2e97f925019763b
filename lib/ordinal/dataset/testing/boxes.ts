/** Pictures with a size and a turn, and what a set of boxes gave. */
import sharp from 'sharp';
import type { ReadResult } from '../types';

/** A JPEG that is stored as 200 × 100 pixels. */
export async function photo(orientation = 1) {
  const create = { width: 200, height: 100, channels: 3, background: 'grey' } as const;
  return new Uint8Array(await sharp({ create }).withMetadata({ orientation }).jpeg().toBuffer());
}

/** Each sample as `name label x y width height`, in percent. */
export function boxes({ samples, scale }: ReadResult) {
  return samples.map(({ name, level, region }) => {
    const numbers = region ? [region.x, region.y, region.width, region.height] : [];
    return [name, scale.levels[level].label, ...numbers.map((number) => Number((100 * number).toFixed(6)) + 0)].join(
      ' ',
    );
  });
}

export function names(pictures: readonly { name: string }[]) {
  return pictures.map(({ name }) => name);
}

export function levels({ scale }: ReadResult) {
  return scale.levels.map(({ label }) => label);
}
