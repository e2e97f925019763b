/** The paths that only a large set takes. */
import { expect, test } from '@playwright/test';
import { openHarness } from '../scripts/testing/harness';
import { inEachWorker } from './support/workers';

/** The rows that stay on the device. */
const RESIDENT = 3072;
/** Two slabs more, of which the last is not full. */
const STREAMED = RESIDENT + 256 + 9;

for (const backend of ['wasm', 'webgl']) {
  test(`a table of over 3,072 rows gives true products and holds no more than 3,072, on ${backend}`, async ({
    page,
  }) => {
    await openHarness(page, 'e2e/harness/streaming.ts');
    const products = (rows) => page.evaluate((all) => harness.products(...all), [backend, rows]);
    const [resident, streamed] = [await products(RESIDENT), await products(STREAMED)];
    for (const error of [...resident.errors, ...streamed.errors]) expect(error).toBeLessThan(1e-4);
    expect(streamed).toMatchObject({ held: resident.held, leaked: 0 });
  });
}

test('a run on over 3,072 pictures answers the streamed ones as well as the others', async ({ page }) => {
  await openHarness(page, 'e2e/harness/library.ts');
  const { count, hits, fresh } = await page.evaluate(async (samples) => {
    const model = await harness.train({ samples, augmentation: { mirror: false } });
    const levelOf = (score) => harness.rung.levelOf(score, 3);
    return {
      count: model.report.figures.count,
      hits: model.details.scores.map(({ score }, i) => levelOf(score) === i % 3),
      fresh: (await harness.scores(model)).map(levelOf),
    };
  }, STREAMED);
  expect(count).toBe(STREAMED);
  for (const part of [hits.slice(0, RESIDENT), hits.slice(RESIDENT)])
    expect(part.filter(Boolean).length / part.length).toBeGreaterThan(0.95);
  expect(fresh).toEqual([0, 1, 2, 0, 1, 2]);
});

test('a fine-tuning of 400 steps learns what the quick model cannot, in the later blocks', async ({ page }) => {
  await openHarness(page, 'e2e/harness/heights.ts');
  // With so little memory a batch is four pictures, and the steps come cheap.
  await inEachWorker(page, () => Object.defineProperty(navigator, 'deviceMemory', { value: 0.125 }));
  const found = await page.evaluate(async () => {
    let [quick, steps] = [undefined, 0];
    const model = await harness.train({
      samples: await harness.heights(210),
      effort: 'standard',
      augmentation: { geometry: false },
      onQuickModel: (each) => (quick = each),
      onProgress: ({ stage, done }) => (steps = Math.max(steps, stage === 'fine-tuning' ? done : 0)),
    });
    const fresh = await harness.heights(90, 9000);
    const misses = async (each) => {
      const answers = await Promise.all(fresh.map(({ image }) => each.predict(image)));
      return answers.filter(({ level }, i) => level !== fresh[i].level).length;
    };
    return {
      steps,
      report: model.report,
      judged: model.details.scores.filter(({ judged }) => judged).length,
      changed: await harness.changedLayers(model),
      misses: { quick: await misses(quick), tuned: await misses(model) },
    };
  });
  expect(found.steps).toBeGreaterThanOrEqual(400);
  expect(found.misses.tuned).toBeLessThan(found.misses.quick / 2);
  expect(found.report).toMatchObject({ stage: 'fine-tuned', method: 'hold-out', figures: { count: 42 } });
  expect(found.report.figures.mae).toBeLessThan(0.1);
  expect(found.judged).toBe(42);
  expect(found.changed).toHaveLength(58);
  expect(found.changed[0]).toBe('block7.expand.kernel');
});
