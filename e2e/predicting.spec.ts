import { expect, test } from '@playwright/test';
import { openHarness } from '../scripts/testing/harness';

test.beforeEach(({ page }) => openHarness(page, 'e2e/harness/library.ts'));

test('a saved model gives the same scores on the other back end, and predicting leaks no tensor', async ({ page }) => {
  const found = await page.evaluate(async () => {
    const preview = await harness.train();
    const other = await harness.rung.loadModel(await preview.save(), { backend: 'webgl' });
    const counts = () => Promise.all(['wasm', 'webgl'].map(harness.rung.tensorCount));
    const before = await counts();
    const scores = [await harness.scores(preview), await harness.scores(other)];
    const after = await counts();
    for (const model of [preview, other]) model.dispose();
    return {
      backends: [preview.backend, other.backend],
      scores,
      before,
      after,
      disposed: await counts(),
      late: await harness.refusal(harness.scores(other)),
    };
  });
  expect(found.backends).toEqual(['wasm', 'webgl']);
  found.scores[0].forEach((score, i) => expect(found.scores[1][i]).toBeCloseTo(score, 3));
  expect([found.before, found.after, found.disposed]).toEqual([
    [50, 50],
    [50, 50],
    [0, 0],
  ]);
  expect(found.late).toMatch(/disposed/);
});

test('every kind of picture gives the same prediction', async ({ page }) => {
  const { predictions, blank } = await page.evaluate(async () => {
    const model = await harness.train();
    const canvas = harness.drawBlots(2, 77, 150, 130);
    const blob = await harness.toBlob(canvas);
    const image = Object.assign(new Image(), { src: URL.createObjectURL(blob) });
    const pictures = [
      blob,
      canvas,
      image,
      await createImageBitmap(blob),
      canvas.getContext('2d').getImageData(0, 0, 150, 130),
    ];
    return {
      predictions: await Promise.all(pictures.map((picture) => model.predict(picture))),
      blank: await harness.refusal(model.predict(document.createElement('video'))),
    };
  });
  expect(predictions).toEqual(new Array(5).fill(predictions[0]));
  expect(predictions[0]).toMatchObject({ level: 2, label: 'many', interval: { high: 2, coverage: 0.9 } });
  expect(blank).toMatch(/^bad-input: The picture cannot be read/);
});

test('a region hides the rest, the heat map points at the cause, and a strange picture is flagged', async ({
  page,
}) => {
  const found = await page.evaluate(async () => {
    const model = await harness.train({ samples: 45 });
    const half = harness.drawBlots(0, 5, 64, 64);
    half.getContext('2d').drawImage(harness.drawBlots(3, 5), 0, 0, 32, 64, 0, 0, 32, 64);
    const { values, width } = await model.explain(half);
    const side = (left) => values.reduce((sum, value, i) => (i % width < width / 2 === left ? sum + value : sum), 0);
    const stripes = harness.drawBlots(0, 1);
    for (let x = 0; x < 64; x += 4)
      Object.assign(stripes.getContext('2d'), { fillStyle: x % 8 ? 'red' : 'blue' }).fillRect(x, 0, 4, 64);
    const right = await harness.train({ region: { x: 0.6, y: 0, width: 0.4, height: 1 } });
    return {
      push: side(true) - side(false),
      novelty: [(await model.predict(harness.drawBlots(1, 500))).novelty, (await model.predict(stripes)).novelty],
      cropped: [(await right.predict(half)).score, (await right.predict(harness.drawBlots(0, 5))).score],
    };
  });
  expect(found.push).toBeGreaterThan(0.5);
  expect(found.novelty.map((value) => value > 1)).toEqual([false, true]);
  expect(found.cropped[0]).toBe(found.cropped[1]);
});
