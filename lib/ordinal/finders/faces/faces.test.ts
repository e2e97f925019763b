import sharp from 'sharp';
import { afterAll, expect, test } from 'vitest';
import { crowd, PORTRAITS } from '../../../../scripts/testing/crowds';
import { rung } from '../../../../scripts/testing/node-library';

const model = await rung.loadModel('age');
afterAll(() => model.dispose());

const agesIn = async (picture) => (await model.predictFaces(picture)).map(({ estimate }) => estimate.value);
const people = (count) => Array.from({ length: count }, (_, i) => PORTRAITS[i % PORTRAITS.length]);

test.each([
  [30, 6, 200, 220],
  [50, 10, 80, 300],
])('all of %i faces are found, each once', { timeout: 120_000 }, async (count, columns, side, cell) => {
  expect(await agesIn(await crowd(people(count), columns, side, cell))).toHaveLength(count);
});

test('a face on its side or upside down reads as it does upright', { timeout: 120_000 }, async () => {
  for (const portrait of PORTRAITS) {
    const picture = await crowd([portrait], 1, 300, 480);
    const [upright] = await agesIn(picture);
    for (const degrees of [90, 180, 270]) {
      const { estimate } = await model.predict(await sharp(picture).rotate(degrees).png().toBuffer());
      expect(Math.abs(estimate.value - upright), `${portrait} at ${degrees}°`).toBeLessThan(3);
    }
  }
});

test('eight copies of a face agree within three years', { timeout: 120_000 }, async () => {
  const ages = await agesIn(await crowd(new Array(8).fill(PORTRAITS[4]), 4, 260, 331));
  expect(ages).toHaveLength(8);
  expect(Math.max(...ages) - Math.min(...ages)).toBeLessThan(3);
});

test('a TIFF gets a preview with its own size, and a JPEG none', async () => {
  const jpeg = await crowd([PORTRAITS[0]], 1, 900, 2000);
  const previews = [];
  for (const picture of [jpeg, await sharp(jpeg).tiff({ compression: 'lzw' }).toBuffer()])
    await model.predict(picture, { onPreview: (preview) => previews.push(preview) });
  expect(previews).toMatchObject([{ width: 2000, height: 2000 }]);
  expect(await sharp(await previews[0].image.arrayBuffer()).metadata()).toMatchObject({ format: 'jpeg', width: 1600 });
});

test('after a cut to another person, a video’s answer is theirs alone', { timeout: 120_000 }, async () => {
  const tracker = model.track();
  for (const portrait of PORTRAITS) {
    const frame = await crowd([portrait], 1, 300, 480);
    let faces;
    for (let i = 0; i < 10; i++) faces = await tracker.next(frame);
    expect(Math.abs(faces[0].estimate.value - (await agesIn(frame))[0]), portrait).toBeLessThan(3);
  }
});
