import { expect, test } from '@playwright/test';
import { openHarness } from '../scripts/testing/harness';
import { inEachWorker, limitTextures } from './support/workers';

test('the widest input trains, predicts and explains on a GPU whose textures end at 4,096', async ({ page }) => {
  await openHarness(page, 'e2e/harness/library.ts');
  await inEachWorker(page, limitTextures, 4096);
  const [webgl, wasm] = await page.evaluate(async () => {
    const samples = await harness.blots(6, { width: 300, height: 100 });
    const picture = harness.drawBlots(2, 50, 300, 100);
    const found = [];
    for (const backend of ['webgl', 'wasm']) {
      const model = await harness.train({ samples, inputSize: 320, backend });
      const [{ score }, [tracked]] = [await model.predict(picture), await model.track().next(picture)];
      const heat = [...(await model.explain(picture)).values];
      found.push({ input: model.input, backend: model.backend, scores: [score, tracked.score], heat });
    }
    return found;
  });
  expect(webgl).toMatchObject({ backend: 'webgl', input: { width: 560, height: 192 } });
  wasm.scores.forEach((score, i) => expect(webgl.scores[i]).toBeCloseTo(score, 2));
  const largest = (values) => Math.max(...values.map(Math.abs));
  expect(largest(wasm.heat.map((value, i) => value - webgl.heat[i]))).toBeLessThan(0.01 * largest(wasm.heat));
});

test('a fine-tuning step on folded maps is the same step', async ({ page }) => {
  await openHarness(page, 'e2e/harness/network.ts');
  await page.evaluate(() => harness.gradients('webgl').then((found) => (globalThis.whole = found)));
  await page.evaluate(`(${limitTextures})(0, 2048)`);
  const errors = await page.evaluate(async () => {
    const norm = (values) => Math.sqrt(values.reduce((sum, value) => sum + value * value, 0));
    return Object.entries(await harness.gradients('webgl')).map(
      ([name, values]) => norm(values.map((value, i) => value - whole[name][i])) / norm(whole[name]),
    );
  });
  expect(errors).toHaveLength(47);
  expect(errors.filter((error) => !(error < 1e-3))).toEqual([]);
});

test('a GPU that draws to only four layers at once trains the same model', async ({ page }) => {
  await openHarness(page, 'e2e/harness/library.ts');
  const train = () =>
    page.evaluate(async () => (await harness.train({ samples: 16, backend: 'webgl' })).details.scores);
  const onEight = await train();
  await inEachWorker(page, () => {
    const { getParameter, drawBuffers } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.getParameter = function (name) {
      return name === this.MAX_DRAW_BUFFERS ? 4 : getParameter.call(this, name);
    };
    WebGL2RenderingContext.prototype.drawBuffers = function (places) {
      drawBuffers.call(this, places.slice(0, 4));
    };
  });
  expect(await train()).toEqual(onEight);
});

test('a device with little memory gets a smaller batch from the start', async ({ page }) => {
  await openHarness(page, 'e2e/harness/library.ts');
  await inEachWorker(page, () => {
    Object.defineProperty(navigator, 'deviceMemory', { value: 0.125 });
    const { texStorage3D } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.texStorage3D = function (...parameters) {
      const [, , format, width, height, layers] = parameters;
      // A side that is a power of two is stored with one texel more.
      if (format === this.RGB32F && width === 65)
        new BroadcastChannel('batches').postMessage(layers * Math.floor(height / 64));
      texStorage3D.apply(this, parameters);
    };
  });
  const { batches, starts } = await page.evaluate(async () => {
    const [batches, stages] = [[], []];
    const channel = Object.assign(new BroadcastChannel('batches'), { onmessage: ({ data }) => batches.push(data) });
    const onProgress = ({ stage }) => stage !== stages.at(-1) && stages.push(stage);
    await harness.train({ samples: 12, backend: 'webgl', onProgress });
    channel.close();
    return { batches, starts: stages.filter((stage) => stage === 'loading').length };
  });
  expect(Math.max(...batches)).toBe(4);
  expect(starts).toBe(1);
});
