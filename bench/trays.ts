/** Trays that are pasted together from single fruits on a plain ground. */
import sharp from 'sharp';
import type { Box, Sample } from '../lib/ordinal';
import { overlapOf } from '../lib/ordinal/math/boxes';
import { range } from '../lib/ordinal/math/numbers';
import { around, type Random } from '../lib/ordinal/math/random';

const SIZE = { width: 4000, height: 3000 };
/** A fruit's longer side, in pixels. */
const LENGTH = { least: 300, most: 560 };
/** A pixel whose darkest channel is below this share of the ground's is fruit. */
const DARK = 0.6;

/** The fruit alone, with its ground made transparent. */
async function cutOut({ image }: Sample, length: number): Promise<{ input: Buffer; width: number; height: number }> {
  const { data, info } = await sharp(await image.arrayBuffer())
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const darkest = (at: number): number => Math.min(data[at], data[at + 1], data[at + 2]);
  const ground = darkest(4 * (5 * info.width + 5));
  for (let y = 0; y < info.height; y++) {
    const fruit = range(info.width).filter((x) => darkest(4 * (y * info.width + x)) < DARK * ground);
    for (const x of range(info.width))
      data[4 * (y * info.width + x) + 3] = x >= fruit[0] && x <= fruit[fruit.length - 1] ? 255 : 0;
  }
  const trimmed = await sharp(data, { raw: info })
    .trim({ background: '#0000' })
    .png({ compressionLevel: 0 })
    .toBuffer();
  const sized = await sharp(trimmed)
    .resize(length, length, { fit: 'inside' })
    .png({ compressionLevel: 0 })
    .toBuffer({ resolveWithObject: true });
  return { input: sized.data, width: sized.info.width, height: sized.info.height };
}

/** From 5 to 30 fruits in 12 megapixels. They may touch. */
export async function pasteTray(name: string, fruits: readonly Sample[], random: Random): Promise<Sample[]> {
  const placed: { input: Buffer; left: number; top: number; region: Box; level: number }[] = [];
  for (let left = 5 + Math.floor(26 * random()); left > 0; left--) {
    const fruit = fruits[Math.floor(random() * fruits.length)];
    const { input, width, height } = await cutOut(
      fruit,
      Math.round(LENGTH.least + (LENGTH.most - LENGTH.least) * random()),
    );
    for (let isPlaced = false; !isPlaced;) {
      const [x, y] = [SIZE.width - width, SIZE.height - height].map((room) => Math.floor(room * random()));
      const region = { x: x / SIZE.width, y: y / SIZE.height, width: width / SIZE.width, height: height / SIZE.height };
      isPlaced = placed.every((other) => overlapOf(other.region, region) < 0.05);
      if (isPlaced) placed.push({ input, left: x, top: y, region, level: fruit.level });
    }
  }
  const [r, g, b] = [200, 190, 170].map((value) => value + around(random, 30));
  const jpeg = await sharp({ create: { ...SIZE, channels: 3, background: { r, g, b } } })
    .composite(placed.map(({ input, left, top }) => ({ input, left, top })))
    .jpeg({ quality: 88 })
    .toBuffer();
  const image = new Blob([new Uint8Array(jpeg)]);
  return placed.map(({ region, level }) => ({ name, image, region, level }));
}
