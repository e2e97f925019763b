import { expect, test } from '@playwright/test';
import { featureLayout } from '../lib/ordinal/models/graph';
import { MOBILENET_V2 } from '../lib/ordinal/models/mobilenet-v2';
import { withGpu } from './support/browser';
import { openHarness } from '../scripts/testing/harness';
import { inEachWorker } from './support/workers';

test.use({ launchOptions: withGpu(['--js-flags=--expose-gc']) });

/** A tracker keeps the features of its last frame. `held()` counts the feature vectors that the worker still has. */
function watchFeatures(_: number, length: number) {
  const { slice } = Float32Array.prototype;
  const vectors = [];
  Float32Array.prototype.slice = function (...bounds) {
    const copy = slice.apply(this, bounds);
    if (copy.length === length && this.buffer.byteLength > 1e6 && bounds.length === 0) vectors.push(new WeakRef(copy));
    return copy;
  };
  globalThis.held = async () => {
    await globalThis.gc({ type: 'major', execution: 'async' });
    return vectors.filter((vector) => vector.deref()).length;
  };
}

test('a tracker is freed when it is disposed of or dropped, and not while its `next` is in use', async ({ page }) => {
  await openHarness(page, 'e2e/harness/library.ts');
  await inEachWorker(page, watchFeatures, featureLayout(MOBILENET_V2).count);
  await page.evaluate(async () => {
    const model = await harness.train({ samples: 9 });
    globalThis.trackers = Array.from({ length: 6 }, () => model.track());
    for (const tracker of trackers) await tracker.next(harness.drawBlots(1, 1));
  });
  const held = async () => {
    await page.evaluate(() => gc({ type: 'major', execution: 'async' }));
    return page.workers().at(-1).evaluate('held()');
  };
  expect(await held()).toBe(6);

  const late = await page.evaluate(async () => {
    const underWay = trackers[1].next(await harness.toBlob(harness.drawBlots(1, 1)));
    for (const tracker of trackers.slice(0, 2)) tracker.dispose();
    return Promise.all([underWay, trackers[0].next(harness.drawBlots(1, 1))].map(harness.refusal));
  });
  expect(late).toEqual(new Array(2).fill(expect.stringMatching(/^bad-input: This tracker has been disposed of/)));
  await expect.poll(held).toBe(4);

  await page.evaluate(() => void (globalThis.trackers = trackers[5].next));
  await expect.poll(held).toBe(1);
  expect(await page.evaluate(() => trackers(harness.drawBlots(1, 1)))).toHaveLength(1);
  expect(await held()).toBe(2);
});
