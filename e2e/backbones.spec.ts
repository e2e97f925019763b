import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from '@playwright/test';
import { withGpu } from './support/browser';
import { exportTo, PYTHON } from './support/exported';
import { openHarness } from '../scripts/testing/harness';

const largestGap = (one: number[], other: number[]) => Math.max(...one.map((value, i) => Math.abs(value - other[i])));

// The hubs are played by routes. Should one miss, no name resolves, so nothing leaves this computer.
test.use({ launchOptions: withGpu(['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost']) });
test.beforeEach(({ page }) => openHarness(page, 'e2e/harness/exports.ts'));

test('weights that Transformers wrote give its features, from the hub and from a folder, and fine-tune', async ({
  page,
}, { outputDir }) => {
  test.skip(!PYTHON, 'needs Python with Transformers');
  const { side, features } = JSON.parse(String(execFileSync(PYTHON, ['e2e/support/write_transformers.py', outputDir])));
  const path = join(outputDir, 'model.safetensors');
  await page.route('https://huggingface.co/google/mobilenet_v2_1.0_224/resolve/main/model.safetensors', (route) =>
    route.fulfill({ body: readFileSync(path), headers: { 'access-control-allow-origin': '*' } }),
  );
  await page.route('**/folder/model.safetensors', (route) => route.fulfill({ path }));
  const found = await page.evaluate(async (size) => {
    const base = await harness.rung.importBackbone({ hub: 'google/mobilenet_v2_1.0_224' });
    const files = [
      new File(['{}'], 'config.json'),
      new File([await (await fetch('/folder/model.safetensors')).blob()], 'model.safetensors'),
    ];
    const model = await harness.train({ samples: 21, base, effort: 'standard' });
    return {
      hub: await harness.ownFeatures(base, size),
      folder: await harness.ownFeatures(await harness.rung.importBackbone({ files }), size),
      epochs: model.report.curve.length - 1,
      changed: await harness.changedLayers(model),
    };
  }, side);
  expect(Math.max(...features)).toBeGreaterThan(1);
  // The folded weights are rounded to float16.
  expect(largestGap(found.hub, features)).toBeLessThan(0.02);
  expect(found.folder).toEqual(found.hub);
  expect(found.epochs).toBe(10);
  expect(found.changed).toHaveLength(100);
});

test("our backbone loads in Google's package with our embedding, and serves as a frozen TensorFlow.js MobileNet", async ({
  page,
}, { outputDir }) => {
  await page.evaluate(
    async () => (globalThis.model = await harness.train({ samples: 6, augmentation: { mirror: false } })),
  );
  await exportTo(page, 'tfjs', outputDir);
  const [theirs, ours] = await page.evaluate(async () => [
    await harness.packageEmbedding('/exported/model.json'),
    await harness.ownFeatures(await model.save(), 224),
  ]);
  expect(theirs).toHaveLength(7136);
  expect(largestGap(theirs, ours)).toBeLessThan(1e-3);

  await page.evaluate(
    async () =>
      (globalThis.base = await harness.rung.importBackbone({
        stock: { version: 2, url: '/exported/model.json', inputRange: [0, 255] },
      })),
  );
  await page.unroute('**/exported/*');
  const found = await page.evaluate(async () => {
    const trained = await harness.train({ samples: 12, base, effort: 'standard' });
    const reopened = await harness.rung.loadModel(await trained.save(), { backend: 'wasm' });
    return {
      stock: reopened.stock,
      input: reopened.input,
      notes: trained.report.notes.map(({ message }) => message),
      scores: await harness.scores(reopened, 3),
      exported: await harness.refusal(harness.rung.exportModel(reopened, 'onnx')),
    };
  });
  expect(found).toMatchObject({
    stock: true,
    input: { width: 224, height: 224 },
    exported: expect.stringMatching(/exports as \.rung only/),
  });
  expect(found.notes).toContainEqual(expect.stringMatching(/cannot be fine-tuned/));
  expect(found.scores[2]).toBeGreaterThan(found.scores[0] + 1);
});

test('a model is the start of a new one', async ({ page }) => {
  const [start, next] = await page.evaluate(async () => {
    const base = await (await fetch('/models/age.rung')).blob();
    const model = await harness.train({ samples: 9, base });
    return [await harness.ownFeatures(base, 64), await harness.ownFeatures(await model.save(), 64)];
  });
  expect(next).toEqual(start);
});

test('a page of the hub leads to its file, and no other host learns our address', async ({ page }, { outputDir }) => {
  await page.evaluate(async () => (globalThis.model = await harness.train({ samples: 6 })));
  await exportTo(page, 'tfjs', outputDir);
  const referrers: Record<string, string | undefined> = {};
  await page.route(/^https:/, async (route) => {
    const url = route.request().url();
    referrers[url] = (await route.request().allHeaders()).referer;
    const name = basename(new URL(url).pathname);
    const path = name === 'age.rung' ? 'public/models/age.rung' : join(outputDir, name);
    await (existsSync(path) ? route.fulfill({ path, headers: { 'access-control-allow-origin': '*' } }) : route.abort());
  });
  await page.evaluate(async () => {
    const { importBackbone, loadModel } = harness.rung;
    await harness.refusal(importBackbone({ hub: 'https://huggingface.co/a/b/blob/main/model.safetensors' }));
    await importBackbone({ stock: { version: 2, alpha: 0.5 } });
    await importBackbone({ stock: { version: 2, url: 'https://example.org/model.json' } });
    await loadModel('https://example.org/age.rung');
  });
  const stock = 'https://tfhub.dev/google/imagenet/mobilenet_v2_050_224/classification/2';
  expect(referrers).toStrictEqual({
    'https://huggingface.co/a/b/resolve/main/model.safetensors': undefined,
    [`${stock}/model.json?tfjs-format=file`]: undefined,
    [`${stock}/weights.bin?tfjs-format=file`]: undefined,
    'https://example.org/model.json': undefined,
    'https://example.org/weights.bin': undefined,
    'https://example.org/age.rung': undefined,
  });
});

test('a backbone that cannot be had is refused with its address or its name', async ({ page }) => {
  const asked: string[] = [];
  await page.route(/^https:/, (route) => {
    asked.push(route.request().url());
    return route.abort();
  });
  const refusals = await page.evaluate(() => {
    const sources = [
      { hub: 'google/mobilenet_v2_1.0_224' },
      { stock: { version: 1, alpha: 0.25 } },
      { files: [new File(['junk'], 'model.safetensors')] },
    ];
    return Promise.all(sources.map((source) => harness.refusal(harness.rung.importBackbone(source))));
  });
  const stock = 'https://tfhub.dev/google/imagenet/mobilenet_v1_025_224/classification/1';
  expect(asked).toContainEqual(expect.stringContaining(stock));
  expect(refusals).toEqual([
    expect.stringMatching(/^download: .*huggingface\.co\/google\/mobilenet_v2_1\.0_224/),
    expect.stringContaining(`download: Cannot load a MobileNet from ${stock}`),
    expect.stringMatching(/^bad-input: model\.safetensors is damaged/),
  ]);
});
