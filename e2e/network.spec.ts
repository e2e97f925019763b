import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { openHarness } from '../scripts/testing/harness';

const reference = JSON.parse(readFileSync('e2e/fixtures/tflite.json', 'utf8'));

function largestError(all: number[], expected: number[]) {
  const kept = all.filter((_, i) => i % reference.every === 0);
  expect(kept).toHaveLength(expected.length);
  return Math.max(...kept.map((value, i) => Math.abs(value - expected[i]) / (1 + Math.abs(expected[i]))));
}

test.beforeEach(({ page }) => openHarness(page, 'e2e/harness/network.ts'));

for (const backend of ['wasm', 'webgl']) {
  test(`MobileNet and BlazeFace give what TFLite gives, on ${backend}`, async ({ page }) => {
    const features = await page.evaluate(([name, side]) => harness.features(name, side), [backend, reference.side]);
    expect(largestError(features, reference.features)).toBeLessThan(1e-4);
    for (const range of ['short', 'full']) {
      const found = await page.evaluate(([name, detector]) => harness.detect(name, detector), [backend, range]);
      expect(largestError(found.logits, reference[range].logits)).toBeLessThan(1e-3);
      expect(largestError(found.geometry, reference[range].geometry)).toBeLessThan(1e-3);
    }
  });

  test(`our kernels agree with TensorFlow.js's operations, on ${backend}`, async ({ page }) => {
    const errors = await page.evaluate((name) => harness.kernelErrors(name), backend);
    expect(Object.keys(errors)).toHaveLength(13);
    for (const [kernel, error] of Object.entries(errors)) expect(error, kernel).toBeLessThan(1e-4);
  });

  test(`gradients agree with finite differences, on ${backend}`, async ({ page }) => {
    const slopes = await page.evaluate((name) => harness.slopes(name, 6), backend);
    expect(slopes).toHaveLength(11 * 6 - 2);
    // ReLU6 has corners, so a finite step is never exact.
    expect(slopes.filter(({ ratio }) => !(Math.abs(ratio - 1) < 0.03))).toEqual([]);
  });
}

test('WASM widens float16 weights to the very values that JavaScript does', async ({ page }) => {
  expect(await page.evaluate(() => harness.wronglyWidened())).toEqual([]);
});
