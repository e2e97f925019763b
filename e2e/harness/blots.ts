import { seeded } from '../../lib/ordinal/math/random';

/** A picture with more blots the higher its level, on a background that varies. */
export function drawBlots(level: number, seed: number, width = 64, height = 64) {
  const random = seeded(seed, level);
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d', { willReadFrequently: true });
  context.fillStyle = `hsl(${90 + 40 * random()} 50% ${55 + 20 * random()}%)`;
  context.fillRect(0, 0, width, height);
  context.fillStyle = '#421';
  for (let i = 0; i < 1 + 7 * level; i++) {
    context.beginPath();
    context.ellipse(random() * width, random() * height, width / 20, height / 20, 0, 0, 7);
    context.fill();
  }
  return canvas;
}

export const toBlob = (canvas: HTMLCanvasElement) => new Promise<Blob>((resolve) => canvas.toBlob(resolve));

export const scale = { levels: ['few', 'some', 'many'].map((label) => ({ label })) };

/** A third of the labels are off by one. On true labels MobileNet never errs, and a blend drops every weaker part. */
export async function roughBlots(count: number) {
  const samples = await blots(count);
  return samples.map((sample, i) =>
    Math.floor(i / 3) % 3 === 1 ? { ...sample, level: [1, 2 * (i % 2), 1][i % 3] } : sample,
  );
}

export function blots(count: number, { from = 0, width = 64, height = 64 } = {}) {
  return Promise.all(
    Array.from({ length: count }, async (_, index) => {
      const i = from + index;
      return { name: `${i}.png`, level: i % 3, image: await toBlob(drawBlots(i % 3, i, width, height)) };
    }),
  );
}
