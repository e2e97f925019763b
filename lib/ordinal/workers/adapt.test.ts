/** `adapt` in the built library under Node. */
import { beforeAll, expect, test } from 'vitest';
import { blots, blotSamples, scale } from '../../../scripts/testing/blots';
import { rung } from '../../../scripts/testing/node-library';
import type { Model } from '../api';

const picture = async (level: number, seed: number) => new Uint8Array(await blots(level, seed).png().toBuffer());
/** By a rater who calls everything one level higher. */
const samples = await Promise.all(
  [0, 1, 0, 1, 0, 1, 0, 1].map(async (level, i) => ({
    name: `${i}.png`,
    image: await picture(level, 100 + i),
    level: level + 1,
  })),
);
const broken = { name: 'broken.png', image: new Uint8Array([1, 2, 3]), level: 0 };
const fresh = await picture(0, 200);
let model: Model;

beforeAll(async () => {
  model = await rung.train({ samples: await blotSamples(21), scale, effort: 'quick', inputSize: 64 });
});

test('gives a model like any other, and leaves the first as it was', async () => {
  const before = await model.predict(fresh);
  const tensors = await rung.tensorCount();
  const done: number[] = [];
  const adapted = await model.adapt({ samples: [broken, ...samples], onProgress: (now) => done.push(now.done) });
  const after = await adapted.predict(fresh);
  expect([before.label, after.label]).toEqual(['low', 'medium']);
  expect(await model.predict(fresh)).toEqual(before);
  expect(adapted.scale).toEqual(model.scale);
  expect(done.at(-1)).toBe(9);
  expect(adapted.details?.problems).toEqual([{ file: 'broken.png', message: expect.stringContaining('broken.png') }]);
  expect(adapted.details?.scores.map((score) => score?.judged)).toEqual([undefined, ...samples.map(() => true)]);
  expect(adapted.report.figures.mae).toBeLessThan(adapted.report.adapted?.before.figures.mae ?? 0);

  const loaded = await rung.loadModel(await adapted.save());
  expect([await loaded.predict(fresh), loaded.report]).toEqual([after, adapted.report]);
  expect((await loaded.explain(fresh)).values).not.toEqual((await model.explain(fresh)).values);
  expect((await loaded.track().next(fresh))[0].label).toBe('medium');
  expect((await rung.exportModel(loaded, 'onnx')).size).toBeGreaterThan(1e6);

  const twice = await loaded.adapt({ samples: samples.map((sample) => ({ ...sample, level: sample.level - 1 })) });
  expect((await twice.predict(fresh)).label).toBe('low');
  expect(twice.report.notes[0].message).toMatch(/adapted before/);
  for (const each of [adapted, loaded, twice]) each.dispose();
  expect(await rung.tensorCount()).toBe(tensors);
  await expect(loaded.adapt({ samples })).rejects.toThrow(/disposed/);
});

test('a refusal names the picture, and an abort ends the call', async () => {
  await expect(model.adapt({ samples: [broken] })).rejects.toMatchObject({
    code: 'bad-input',
    message: expect.stringMatching(/No example could be used\. broken\.png/),
  });
  const age = await rung.loadModel('age');
  const faceless = age.adapt({ samples: [{ ...samples[0], value: 30 }] });
  await expect(faceless).rejects.toMatchObject({ code: 'no-face', message: expect.stringContaining('0.png') });
  age.dispose();

  const stopper = new AbortController();
  const stopped = model.adapt({ samples, signal: stopper.signal, onProgress: () => stopper.abort('stop') });
  await expect(stopped).rejects.toBe('stop');
  expect((await model.predict(fresh)).label).toBe('low');
});
