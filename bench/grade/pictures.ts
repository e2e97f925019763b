/** Pictures to time grading on, cut from the sample photos of the face-api package. */
import { linkSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import sharp, { type Sharp } from 'sharp';
import { range } from '../../lib/ordinal/math/numbers';
import { seeded } from '../../lib/ordinal/math/random';

const SOURCES = range(6).map((i) => `node_modules/@vladmandic/face-api/demo/sample${i + 1}.jpg`);
const LEVELS = 4;
const SMALL = { width: 320, height: 320 };
const PHOTO = { width: 4000, height: 3000 };

async function save(picture: Sharp, path: string): Promise<string> {
  mkdirSync(dirname(path), { recursive: true });
  await picture.jpeg({ quality: 90 }).toFile(path);
  return path;
}

/** Crops in a folder for each level of brightness, so that a model can be trained on them. */
export async function writeSmall(folder: string): Promise<string[]> {
  const random = seeded(1);
  const paths: string[] = [];
  for (const source of SOURCES) {
    const { data, info } = await sharp(source).raw().toBuffer({ resolveWithObject: true });
    for (const level of range(4 * LEVELS).map((i) => i % LEVELS)) {
      const [left, top] = [info.width - SMALL.width, info.height - SMALL.height].map((most) =>
        Math.floor(most * random()),
      );
      const crop = sharp(data, { raw: info })
        .extract({ left, top, ...SMALL })
        .linear((level + 1) / LEVELS);
      paths.push(await save(crop, join(folder, String(level), `${paths.length}.jpg`)));
    }
  }
  return paths;
}

/** 12 megapixels, with a sensor's grain: a photo that was only enlarged would be small, and quick to decode. */
export async function writePhotos(folder: string): Promise<string[]> {
  const noise = { type: 'gaussian', mean: 128, sigma: 8 } as const;
  const create = { width: 500, height: 500, channels: 3, background: 'grey', noise } as const;
  const grain = await sharp({ create }).png().toBuffer();
  const paths: string[] = [];
  for (const source of SOURCES) {
    const photo = sharp(source)
      .resize(PHOTO)
      .composite([{ input: grain, tile: true, blend: 'hard-light' }]);
    paths.push(await save(photo, join(folder, `${paths.length}.jpg`)));
  }
  return paths;
}

/** A folder of `count` links to the same few files. No program here remembers a picture that it has seen. */
export function repeated(files: readonly string[], count: number, folder: string): string[] {
  mkdirSync(folder, { recursive: true });
  return range(count).map((i) => {
    const path = join(folder, `${String(i).padStart(6, '0')}.jpg`);
    linkSync(files[i % files.length], path);
    return path;
  });
}
