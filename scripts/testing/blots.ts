import sharp, { type Sharp } from 'sharp';
import { seeded } from '../../lib/ordinal/math/random';

export const scale = { levels: ['low', 'medium', 'high'].map((label) => ({ label })) };

/** A picture with more blots the higher its level, all in its upper half, so that a wrong turn shows. */
export function blots(level: number, seed: number, width = 96, height = 64) {
  const random = seeded(seed, level);
  const spots = Array.from(
    { length: 1 + 7 * level },
    () => `<circle cx="${random() * width}" cy="${(random() * height) / 2}" r="${width / 20}" fill="#421"/>`,
  );
  const ground = `<rect width="100%" height="100%" fill="hsl(${Math.round(90 + 40 * random())},50%,${Math.round(55 + 20 * random())}%)"/>`;
  return sharp(Buffer.from(`<svg width="${width}" height="${height}">${ground}${spots.join('')}</svg>`)).removeAlpha();
}

export function asPng(picture: Sharp): Promise<Buffer> {
  return picture.png().toBuffer();
}

/** Sets that start `from` far enough apart share no picture. */
export function blotSamples(count: number, from = 0, save = asPng) {
  return Promise.all(
    Array.from({ length: count }, async (_, i) => ({
      name: `${from + i}.png`,
      level: i % 3,
      image: new Uint8Array(await save(blots(i % 3, from + i))),
    })),
  );
}
