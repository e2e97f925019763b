import sharp from 'sharp';
import { expect, test } from 'vitest';
import { crowd, PORTRAITS } from '../../../scripts/testing/crowds';
import { rung } from '../../../scripts/testing/node-library';

/** Wherever the photo is read in place of its copy, this is refused. */
const image = new Blob(['no picture']);

async function problemsOf(model, pictures) {
  const problems = [];
  for await (const { problem } of rung.grade(model, pictures)) problems.push(problem !== undefined);
  return problems;
}

test('a copy stands in for its photo where the face is large enough on it', async () => {
  const model = await rung.loadModel('age');
  const shown = [
    [PORTRAITS[0], 400],
    [PORTRAITS[0], 130],
    ['public/examples/banana-1.jpg', 400],
  ];
  const [near, far, nobody] = await Promise.all(
    shown.map(async ([file, side], i) => ({
      name: `${i}.jpg`,
      image,
      copy: new Blob([await crowd([file], 1, side, 768)]),
      value: 30,
    })),
  );
  expect(await problemsOf(model, [near, far, nobody])).toEqual([false, true, true]);
  const adapted = await model.adapt({ samples: [near, far] });
  expect(adapted.details.problems.map(({ file }) => file)).toEqual(['1.jpg']);
  for (const each of [model, adapted]) each.dispose();
});

test('and where the region is', async () => {
  const samples = [];
  for (let i = 0; i < 8; i++) {
    const grey = 30 + 25 * i;
    const copy = sharp({ create: { width: 200, height: 200, channels: 3, background: { r: grey, g: grey, b: grey } } });
    samples.push({ name: `${i}.png`, image, copy: new Blob([await copy.png().toBuffer()]), level: i >> 2 });
  }
  const options = {
    samples,
    scale: { levels: [{ label: 'dark' }, { label: 'light' }] },
    effort: 'quick',
    inputSize: 64,
  };
  const [large, small] = [0.5, 0.3].map((side) => ({ x: 0, y: 0, width: side, height: side }));
  const model = await rung.train({ ...options, region: large });
  expect(model.details.problems).toEqual([]);
  const boxed = [[large], [large, small]].map((regions) => ({ ...samples[0], regions }));
  expect(await problemsOf(model, boxed)).toEqual([false, true]);
  await expect(rung.train({ ...options, region: small })).rejects.toThrow(/8 could not be used/);
  model.dispose();
});
