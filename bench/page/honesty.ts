/** What a report says, beside what the model then does on val.zip. */
import type { Model, Sample } from '../../lib/ordinal';
import { mean, range } from '../../lib/ordinal/math/numbers';
import { around, seeded, type Random } from '../../lib/ordinal/math/random';
import { readRows } from './data';
import { firstSamples, rung } from './rung';

type Backend = 'webgl' | 'wasm';

const SCENES = 30;
const FRAMES = 6;

/** A frame from a shaking hand: up to 2% of shift and zoom, 1° of turn and 4% of light, with noise, as a JPEG. */
async function frameOf(image: Blob, random: Random): Promise<Blob> {
  const bitmap = await createImageBitmap(image);
  const { width, height } = bitmap;
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('The browser gave no canvas');
  const zoom = 1.07 + around(random, 0.02);
  context.translate(width * (0.5 + around(random, 0.02)), height * (0.5 + around(random, 0.02)));
  context.rotate(around(random, Math.PI / 180));
  context.drawImage(bitmap, (-zoom * width) / 2, (-zoom * height) / 2, zoom * width, zoom * height);
  const pixels = context.getImageData(0, 0, width, height);
  const gain = 1 + around(random, 0.04);
  pixels.data.forEach((value, i) => (pixels.data[i] = i % 4 === 3 ? 255 : gain * value + around(random, 5)));
  context.putImageData(pixels, 0, 0);
  return context.canvas.convertToBlob({ type: 'image/jpeg', quality: 0.85 });
}

function scenesIn({ details }: Model): number {
  return new Set(details?.scores.map((each, row) => each?.scene ?? -1 - row)).size;
}

export interface Bursts {
  /** How many scenes the frames were taken for, and how many the same number of distinct pictures. */
  readonly scenes: number;
  readonly distinct: number;
  readonly shown: number;
  readonly found: number;
}

/** Each draw films 30 other pictures of train.zip, from its last row back, and is judged on a frame of each of val.zip. */
export async function measureBursts(set: string, draws: number, judged: number, backend: Backend): Promise<Bursts[]> {
  const { samples: all, scale } = await firstSamples(set, Infinity);
  const bare = all.map(({ subject, hash, ...sample }) => sample).reverse();
  const random = seeded(1);
  const fresh: { image: Blob; level?: number }[] = [];
  for (const { image, columns } of await readRows(`${set}/val.zip`, judged)) {
    fresh.push({ image: await frameOf(image, random), level: rung.levelOfValue(scale, Number(columns.label)) });
  }
  const results: Bursts[] = [];
  for (const draw of range(draws)) {
    const samples: Sample[] = [];
    for (const sample of bare.slice(draw * SCENES, (draw + 1) * SCENES)) {
      for (let frame = 0; frame < FRAMES; frame++)
        samples.push({ ...sample, image: await frameOf(sample.image, random) });
    }
    const options = { scale, backend, effort: 'quick', seed: draw } as const;
    const model = await rung.train({ ...options, samples });
    const plain = await rung.train({ ...options, samples: bare.slice(draw * SCENES).slice(0, samples.length) });
    const errors: number[] = [];
    for (const { image, level = NaN } of fresh) errors.push(Math.abs((await model.predict(image)).level - level));
    results.push({
      scenes: scenesIn(model),
      distinct: scenesIn(plain),
      shown: model.report.figures.mae,
      found: mean(errors),
    });
    for (const each of [model, plain]) each.dispose();
  }
  return results;
}

export interface Banded {
  readonly shown: { readonly mae: number; readonly coverage: number };
  readonly found: { readonly mae: number; readonly coverage: number; readonly width: number };
}

/** The first rows of a set of numbers, grouped into equal bands. */
export async function measureBands(
  set: string,
  rows: number,
  bands: number,
  backbone: 'general' | 'faces',
  backend: Backend,
): Promise<Banded> {
  const { samples: read, scale: own } = await firstSamples(set, rows);
  const values = read.map(({ value, level }) => value ?? own.levels[level].value ?? NaN);
  const scale = rung.scaleFromNumbers(values, bands);
  const samples = read.map((sample, i) => ({
    ...sample,
    value: values[i],
    level: rung.levelOfValue(scale, values[i]) ?? NaN,
  }));
  const model = await rung.train({ samples, scale, backend, backbone, effort: 'quick' });
  const outcomes: { truth: number; value: number; low: number; high: number }[] = [];
  for (const { image, columns } of await readRows(`${set}/val.zip`)) {
    const prediction = await model.predict(image).catch((error: unknown) => {
      if (!(error instanceof rung.RungError) || error.code !== 'no-face') throw error;
    });
    if (prediction?.estimate) outcomes.push({ ...prediction.estimate, truth: Number(columns.label) });
  }
  return {
    shown: model.report.inUnit ?? { mae: NaN, coverage: NaN },
    found: {
      mae: mean(outcomes.map(({ value, truth }) => Math.abs(value - truth))),
      coverage: mean(outcomes.map(({ low, high, truth }) => Number(low <= truth && truth <= high))),
      width: mean(outcomes.map(({ low, high }) => high - low)),
    },
  };
}
