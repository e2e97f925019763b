import sharp from 'sharp';
import { expect, test } from 'vitest';
import { asPng, blotSamples, scale } from '../../../scripts/testing/blots';
import { rung } from '../../../scripts/testing/node-library';

const tall = (picture) => asPng(picture.resize(40, 120, { fit: 'fill' }));
const inBits = (bits: number) => async (picture) => {
  const { data, info } = await picture.greyscale().raw().toBuffer({ resolveWithObject: true });
  const raw = { width: info.width, height: info.height, channels: 1 } as const;
  return asPng(
    sharp(
      Uint16Array.from(data, (value: number) => value << (bits - 8)),
      { raw },
    ).toColourspace('grey16'),
  );
};

test.each([
  ['quick', 'many, and of another shape', 300, asPng, tall],
  ['standard', 'of another shape', 70, asPng, tall],
  ['quick', 'of more bits', 70, inBits(10), inBits(14)],
] as const)(
  'test pictures leave a %s model as it is, when they are %s',
  async (effort, _, count, saveLearned, saveTested) => {
    const [learned, others] = [await blotSamples(60, 0, saveLearned), await blotSamples(12, 500, saveLearned)];
    const tested = (await blotSamples(count, 1000, saveTested)).map((sample) => ({ ...sample, split: 'test' }));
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
    const withTests = await outcomeOf([...learned, ...tested]);
    expect(withTests.views).toEqual(views);
    expect(Math.max(...withTests.scores.map((score, i) => Math.abs(score - scores[i])))).toBeLessThan(0.001);
  },
  120_000,
);
