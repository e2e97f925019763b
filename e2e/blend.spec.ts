import { expect, test } from '@playwright/test';
import { openHarness } from '../scripts/testing/harness';

test('a default model looks at two sizes through one input, and does all that a model does', async ({ page }) => {
  await openHarness(page, 'e2e/harness/exports.ts');
  const found = await page.evaluate(async () => {
    const options = { samples: await harness.blots(21, { width: 240, height: 120 }), inputSize: undefined };
    let early;
    const model = await harness.train({ ...options, effort: 'standard', onQuickModel: (quick) => (early = quick) });
    const file = await model.save();
    const { parts } = harness.storedManifest(await harness.readModelFile(file, ''));
    const [{ image }] = await harness.blots(1, { from: 900 });
    const tracker = model.track();
    let tracked;
    for (let frame = 0; frame < 30; frame++) [tracked] = await tracker.next(image);
    const next = await harness.train({ samples: 6, base: file });
    return {
      model: { input: model.input, stage: model.report.stage, extra: model.extraBackbone, parts },
      bytes: file.size,
      scores: await harness.scores(model, 3),
      onWebgl: await harness.scores(await harness.rung.loadModel(file, { backend: 'webgl' }), 3),
      quick: await harness.scores(early, 3),
      tracked: tracked.score,
      heat: await harness.heatGap(model),
      inherited: (await harness.changedLayers(next)).length,
    };
  });
  expect(found.model).toEqual({
    input: { width: 256, height: 128 },
    stage: 'fine-tuned',
    extra: false,
    parts: [
      { backbone: 'main', blocks: 4, width: 256, height: 128, mirrored: false, deviations: true },
      { backbone: 'main', width: 176, height: 96, mirrored: true },
    ],
  });
  // Both parts share one backbone of 3 MB.
  expect(found.bytes).toBeLessThan(3_500_000);
  expect(found.scores[2]).toBeGreaterThan(found.scores[0] + 0.5);
  expect(found.onWebgl).toEqual(found.scores.map((score) => expect.closeTo(score, 2)));
  expect(found.quick[2]).toBeGreaterThan(found.quick[0] + 0.5);
  expect(found.tracked).toBeCloseTo(found.scores[0], 1.5);
  expect(found.heat).toBeCloseTo(0, 2);
  expect(found.inherited).toBe(58);
});
