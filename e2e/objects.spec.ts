/** A model of objects on WebGL, and in the exports. */
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { drawnTrays, traysScale } from '../scripts/testing/drawn';
import { openHarness } from '../scripts/testing/harness';
import { exportTo, PYTHON } from './support/exported';

const base64 = async (blob: Blob) => Buffer.from(await blob.arrayBuffer()).toString('base64');

test('a finder learns on WebGL, and both exports find and grade as the library does', async ({ page }, {
  outputDir,
}) => {
  await openHarness(page, 'e2e/harness/exports.ts');
  const samples = await Promise.all(
    drawnTrays(10, 0).map(async (each) => ({ ...each, image: await base64(each.image) })),
  );
  const picture = await base64(drawnTrays(1, 1)[0].image);
  const own = await page.evaluate(
    async ({ samples, scale, picture }) => {
      const files = samples.map((each) => ({ ...each, image: harness.fromBase64(each.image) }));
      globalThis.model = await harness.rung.train({
        samples: files,
        scale,
        effort: 'quick',
        inputSize: 64,
        backend: 'webgl',
      });
      return model.predictObjects(harness.fromBase64(picture));
    },
    { samples, scale: traysScale, picture },
  );
  expect(own.map(({ level }) => level).sort()).toEqual([0, 0, 1, 2]);
  const objects = own.map(({ box, score, label }) => ({
    box: Object.fromEntries(Object.entries(box).map(([side, pixels]) => [side, expect.closeTo(pixels, 0)])),
    score: expect.closeTo(score, 1),
    label,
  }));
  await exportTo(page, 'tfjs', outputDir);
  expect(
    await page.evaluate((bytes) => harness.snippetScores('/exported/', [harness.fromBase64(bytes)], {}), picture),
  ).toMatchObject([{ objects }]);
  test.skip(!PYTHON, 'needs Python with onnxruntime');
  await exportTo(page, 'onnx', outputDir);
  writeFileSync(join(outputDir, 'tray.png'), Buffer.from(picture, 'base64'));
  expect(JSON.parse(String(execFileSync(PYTHON, ['predict.py', 'tray.png'], { cwd: outputDir })))).toMatchObject({
    objects,
  });
});
