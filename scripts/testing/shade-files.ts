import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import sharp from 'sharp';
import { seeded } from '../../lib/ordinal/math/random';

/** Words whose order no reader can know, with the lightness of each from 0 to 255. */
export const SHADES = { night: 40, dusk: 125, noon: 210 };

/** A small blotchy picture. Those of different seeds are unlike enough not to count as one scene. */
export async function writeShade(path: string, lightness: number, seed: number): Promise<void> {
  const random = seeded(seed + 1);
  const blotches = Uint8Array.from({ length: 8 * 8 * 3 }, () => lightness - 30 + 60 * random());
  mkdirSync(dirname(path), { recursive: true });
  await sharp(blotches, { raw: { width: 8, height: 8, channels: 3 } })
    .resize(64, 64)
    .toFile(path);
}

/** A folder for each shade, with `each` pictures in it. Gives their paths inside `folder`. */
export async function writeShades(folder: string, each: number, seed = 0): Promise<string[]> {
  const paths: string[] = [];
  for (const [label, lightness] of Object.entries(SHADES)) {
    for (let i = 0; i < each; i++) {
      const path = `${label}/${label}-${i}.png`;
      await writeShade(join(folder, path), lightness, seed + paths.push(path));
    }
  }
  return paths;
}
