import { deviation, range } from '../../lib/ordinal/core/numbers';
import { seeded } from '../../lib/ordinal/core/random';
import { guessAll, type Guessed } from './ages';
import { readRows } from './data';
import { rung } from './rung';

const STILL = { faces: 10, frames: 45, settling: 15, noise: 8, shake: 1 };

export async function guessAges(
  path: string,
  rows: number,
  backend: 'webgl' | 'wasm',
  cropped = false,
): Promise<Guessed[]> {
  const model = await rung.loadModel('age', { backend });
  return guessAll(path, rows, async (image) => {
    try {
      const { level, estimate } = await model.predict(image, { cropped });
      return estimate && { years: estimate.value, level, interval: estimate };
    } catch (error) {
      if (error instanceof rung.RungError && error.code === 'no-face') return undefined;
      throw error;
    }
  });
}

/** For each of some faces, the standard deviation of its reading in years, under a camera's noise and shake. */
export async function stillness(backend: 'webgl' | 'wasm'): Promise<number[]> {
  const model = await rung.loadModel('age', { backend });
  const random = seeded(1);
  const normal = (): number => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const noise = Float32Array.from(range(2 ** 20), () => STILL.noise * normal());
  const context = new OffscreenCanvas(640, 480).getContext('2d', {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  const deviations: number[] = [];
  for (const { image } of await readRows('appa/val.zip', STILL.faces)) {
    const bitmap = await createImageBitmap(image);
    const tracker = model.track();
    const readings: number[] = [];
    for (let frame = 0; frame < STILL.frames; frame++) {
      context.fillStyle = 'grey';
      context.fillRect(0, 0, 640, 480);
      context.drawImage(
        bitmap,
        140 + STILL.shake * normal(),
        60 + STILL.shake * normal(),
        360,
        (360 * bitmap.height) / bitmap.width,
      );
      const pixels = context.getImageData(0, 0, 640, 480);
      const start = Math.floor(random() * noise.length);
      for (let i = 0; i < pixels.data.length; i++) if (i % 4 < 3) pixels.data[i] += noise[(start + i) % noise.length];
      const [face] = await tracker.next(pixels);
      if (face?.estimate && frame >= STILL.settling) readings.push(face.estimate.value);
    }
    if (readings.length > 0) deviations.push(deviation(readings));
  }
  return deviations;
}
