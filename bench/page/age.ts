import { isUnfamiliar } from '../../lib/ordinal/math/novelty';
import { deviation } from '../../lib/ordinal/math/numbers';
import { guessAll, type Guessed } from './ages';
import type { Reader } from './camera';
import { readRows } from './data';
import { film } from './film';
import { rung } from './rung';

const STILL = { faces: 10, frames: 45, settling: 15 };

export async function openReader(backend: 'webgl' | 'wasm'): Promise<Reader> {
  const tracker = (await rung.loadModel('age', { backend })).track();
  return async (frame) => (await tracker.next(frame))[0]?.estimate?.value;
}

export async function guessAges(
  path: string,
  rows: number,
  backend: 'webgl' | 'wasm',
  cropped = false,
  leastAge?: number,
): Promise<Guessed[]> {
  const model = await rung.loadModel('age', { backend });
  return guessAll(
    path,
    rows,
    async (image) => {
      try {
        const prediction = await model.predict(image, { cropped });
        const { level, estimate } = prediction;
        return estimate && { years: estimate.value, level, interval: estimate, isFlagged: isUnfamiliar(prediction) };
      } catch (error) {
        if (error instanceof rung.RungError && error.code === 'no-face') return undefined;
        throw error;
      }
    },
    leastAge,
  );
}

/** For each of some faces, the standard deviation of its reading in years, under a camera's noise and shake. */
export async function stillness(backend: 'webgl' | 'wasm'): Promise<number[]> {
  const model = await rung.loadModel('age', { backend });
  const deviations: number[] = [];
  for (const { image } of await readRows('appa/val.zip', STILL.faces)) {
    const tracker = model.track();
    const readings: number[] = [];
    for (const [frame, canvas] of (await film(image, STILL.frames, 'still')).entries()) {
      const [face] = await tracker.next(canvas);
      if (face?.estimate && frame >= STILL.settling) readings.push(face.estimate.value);
    }
    if (readings.length > 0) deviations.push(deviation(readings));
  }
  return deviations;
}
