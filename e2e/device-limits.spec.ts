import { expect, test } from '@playwright/test';
import { blots } from '../scripts/testing/blots';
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

test('a default run keeps its textures within the budget, however many shapes it uses', async ({ page }) => {
  await openHarness(page, 'e2e/harness/library.ts');
  await inEachWorker(page, () => {
    Object.defineProperty(navigator, 'deviceMemory', { value: 1 });
    const sizes = new Map();
    const channel = new BroadcastChannel('textures');
    const { texStorage3D, deleteTexture } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.texStorage3D = function (...parameters) {
      sizes.set(this.getParameter(this.TEXTURE_BINDING_2D_ARRAY), 16 * parameters[3] * parameters[4] * parameters[5]);
      channel.postMessage([...sizes.values()].reduce((a, b) => a + b));
      texStorage3D.apply(this, parameters);
    };
    WebGL2RenderingContext.prototype.deleteTexture = function (texture) {
      sizes.delete(texture);
      deleteTexture.call(this, texture);
    };
  });
  const most = await page.evaluate(async () => {
    let bytes = 0;
    new BroadcastChannel('textures').onmessage = ({ data }) => (bytes = Math.max(bytes, data));
    const stopper = new AbortController();
    const onProgress = ({ curve }) => curve.length > 1 && stopper.abort();
    const options = { samples: 24, effort: 'standard', inputSize: undefined, backend: 'webgl', onProgress };
    await harness.train({ ...options, signal: stopper.signal }).catch(() => undefined);
    return stopper.signal.aborted ? bytes : NaN;
  });
  const budget = 2 ** 30 / 12;
  expect(most).toBeLessThanOrEqual(budget);
  expect(most).toBeGreaterThan(budget / 2);
});

test('workers share one budget for the photos that they decode whole', async ({ page }) => {
  await openHarness(page, 'e2e/harness/library.ts');
  await inEachWorker(page, () => {
    const channel = new BroadcastChannel('pixels');
    const create = createImageBitmap;
    globalThis.createImageBitmap = async (...parameters) => {
      const bitmap = await create(...parameters);
      const pixels = bitmap.width * bitmap.height;
      const from = Date.now();
      bitmap.close = () => (
        channel.postMessage({ pixels, from, to: Date.now() }),
        ImageBitmap.prototype.close.call(bitmap)
      );
      return bitmap;
    };
  });
  const photo = await blots(1, 1, 4500, 3000).jpeg({ progressive: true }).toBuffer();
  let workers = 0;
  page.on('worker', () => workers++);
  const spans = await page.evaluate(async (bytes) => {
    const seen = [];
    new BroadcastChannel('pixels').onmessage = ({ data }) => data.pixels > 1e6 && seen.push(data);
    const models = await Promise.all(['wasm', 'auto'].map((backend) => harness.rung.loadModel('age', { backend })));
    const image = harness.fromBase64(bytes);
    await Promise.all([...models, ...models].map((model) => model.predict(image, { cropped: true })));
    await models[0].predict(new ImageData(8, 8), { cropped: true });
    return seen.sort((a, b) => a.from - b.from);
  }, photo.toString('base64'));
  expect([workers, spans.length]).toEqual([2, 4]);
  expect(spans.filter(({ from }, i) => i > 0 && from < spans[i - 1].to)).toEqual([]);
});
