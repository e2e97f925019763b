/** Some browsers turn a WebP by its EXIF and some do not, so Rung hides that from every host and turns it itself. */
import type { PixelSource } from '../loops';
import { readOrientation } from '../metadata';
import type { Pixels } from './channels';

const FLAGS = 20;
const HAS_EXIF = 8;

/** The file without the flag that announces its EXIF, and the orientation that is in there. */
export async function withoutExif(file: Blob): Promise<{ plain: Blob; orientation: number }> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  bytes[FLAGS] &= ~HAS_EXIF;
  return { plain: new Blob([bytes]), orientation: (await readOrientation(file).catch(() => undefined)) ?? 1 };
}

export function pixelsOf(source: PixelSource, orientation: number): Pixels {
  const { width, height } = source;
  const rgba = new Uint8ClampedArray(4 * width * height);
  for (let y = 0; y < height; y++) rgba.set(source.row(y), 4 * width * y);
  return { width, height, rgba, orientation };
}
