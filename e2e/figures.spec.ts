import { expect, test } from '@playwright/test';
import { openHarness } from '../scripts/testing/harness';

test.beforeEach(({ page }) => openHarness(page, 'e2e/harness/figures.ts'));

test('bursts with no subject are found and kept together, so labels that mean nothing earn no good figure', async ({
  page,
}) => {
  const [many, cached, few] = await page.evaluate(async () => {
    const samples = await harness.bursts(30, 6);
    const runs = [];
    for (const each of [samples, samples, samples.slice(0, 18)]) {
      const { report, details } = await harness.train({ samples: each, workspace: 'bursts' });
      runs.push({ ...report, scenes: details.scores.map(({ scene }) => scene) });
    }
    return runs;
  });
  expect(many.scenes).toEqual(Array.from({ length: 180 }, (_, i) => Math.floor(i / 6)));
  expect(many.figures.accuracy).toBeLessThan(0.6);
  expect(many.steadiness.mirrored).toBe(true);
  expect(many.notes.map(({ message }) => message.split(/[.:]/)[0])).toEqual([
    'The model is not clearly better than a guess',
    '180 pictures look like 30 scenes',
  ]);
  expect(cached.figures).toEqual(many.figures);
  expect([few.method, few.notes[0].kind]).toEqual(['optimistic', 'optimistic']);
});

test('distinct pictures of one kind are no scenes, and a near copy in the test set judges nothing', async ({
  page,
}) => {
  const { report, details } = await page.evaluate(async () => {
    const [frame, ...copies] = await harness.bursts(1, 4);
    const test = [...copies, ...(await harness.blots(6, { from: 500 }))].map((each) => ({ ...each, split: 'test' }));
    const { report, details } = await harness.train({ samples: [...(await harness.blots(90)), frame, ...test] });
    return { report, details };
  });
  expect(details.scores.flatMap(({ scene }, row) => (scene === undefined ? [] : [row]))).toEqual([90, 91, 92, 93]);
  expect([report.test.figures.count, details.scores.filter(({ tested }) => tested).length]).toEqual([6, 6]);
  expect(report.notes).toContainEqual({ kind: 'left-out', message: expect.stringMatching(/^3 test pictures share/) });
});

test('beside a validation split, no training picture’s score has seen its label', async ({ page }) => {
  const { right, judged } = await page.evaluate(async () => {
    const samples = await harness.bursts(80, 1);
    const { details } = await harness.train({
      samples: samples.map((each, i) => ({ ...each, split: i < 60 ? 'train' : 'validation' })),
    });
    const side = (i: number) => Math.sign(details.scores[i].score - 1) * (samples[i].level - 1);
    return {
      right: samples.slice(0, 60).filter((_, i) => side(i) > 0).length / 40,
      judged: details.scores.flatMap(({ judged }, i) => (judged ? [i] : [])),
    };
  });
  // The labels mean nothing, so an honest score is on its label's side of the middle about half the time.
  expect(right).toBeLessThan(0.75);
  expect(judged).toEqual(Array.from({ length: 20 }, (_, i) => 60 + i));
});

test('numbers in wide bands get an interval that holds them, also after saving', async ({ page }) => {
  const { inUnit, coverage, error } = await page.evaluate(async () => {
    const trained = await harness.train({ samples: await harness.banded(300), scale: harness.bands });
    const model = await harness.rung.loadModel(await trained.save());
    const fresh = await harness.banded(300, 1000);
    let [held, off] = [0, 0];
    for (const { image, value } of fresh) {
      const { estimate } = await model.predict(image);
      held += Number(estimate.low <= value && value <= estimate.high);
      off += Math.abs(estimate.value - value);
    }
    return { inUnit: model.report.inUnit, coverage: held / fresh.length, error: off / fresh.length };
  });
  for (const each of [coverage, inUnit.coverage]) expect(Math.abs(each - 0.9)).toBeLessThan(0.05);
  expect(Math.abs(inUnit.mae / error - 1)).toBeLessThan(0.2);
});
