import sharp from 'sharp';
import { expect, test } from 'vitest';
import { blots, scale } from '../../../scripts/testing/blots';
import { rung } from '../../../scripts/testing/node-library';
import { range } from '../math/numbers';

const blotSet = (count: number, from: number, save) =>
  Promise.all(
    range(count).map(async (i) => ({
      name: `${from + i}.png`,
      level: i % 3,
      image: await save(blots(i % 3, from + i)),
    })),
  );
const plain = (picture) => picture.png().toBuffer();
const tall = (picture) => plain(picture.resize(40, 120, { fit: 'fill' }));
const inBits = (bits: number) => async (picture) => {
  const { data, info } = await picture.greyscale().raw().toBuffer({ resolveWithObject: true });
  const raw = { width: info.width, height: info.height, channels: 1 } as const;
  return plain(
    sharp(
      Uint16Array.from(data, (value: number) => value << (bits - 8)),
      { raw },
    ).toColourspace('grey16'),
  );
};

test.each([
  ['quick', 'many, and of another shape', 300, plain, tall],
  ['standard', 'of another shape', 70, plain, tall],
  ['quick', 'of more bits', 70, inBits(10), inBits(14)],
] as const)(
  'test pictures leave a %s model as it is, when they are %s',
  async (effort, _, count, saveLearned, saveTested) => {
    const [learned, others] = [await blotSet(60, 0, saveLearned), await blotSet(12, 500, saveLearned)];
    const tested = (await blotSet(count, 1000, saveTested)).map((sample) => ({ ...sample, split: 'test' }));
    async function outcomeOf(samples) {
      const model = await rung.train({ effort, inputSize: 64, scale, samples });
      const predictions = await Promise.all(others.map(({ image }) => model.predict(image)));
      model.dispose();
      return {
        views: model.report.steadiness.changes.map((change) => change.count),
        scores: predictions.map(({ score }) => score),
      };
    }
    const { views, scores } = await outcomeOf(learned);
    expect(await outcomeOf([...learned, ...tested])).toEqual({
      views,
      scores: scores.map((score) => expect.closeTo(score, 2)),
    });
  },
  120_000,
);
