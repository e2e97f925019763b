import { execFileSync } from 'node:child_process';
import { expect, test, type Page } from '@playwright/test';
import { openHarness } from '../scripts/testing/harness';
import { unzip } from '../scripts/testing/sites';
import { shade } from '../scripts/testing/shades';
import { writeTinyDino } from '../scripts/testing/tiny-dinov2';
import { withGpu } from './support/browser';
import { PYTHON } from './support/exported';
import { test as hostedTest } from './support/host';
import { DINO_HUB, serveDino } from './support/hub';

// The hub is played by a route. Should it miss, no name resolves, so nothing leaves this computer.
test.use({ launchOptions: withGpu(['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1']) });
test.beforeEach(({ page }) => openHarness(page, 'e2e/harness/exports.ts'));

const fetchDino = (page: Page) =>
  page.evaluate(async (hub) => void (globalThis.dino = await harness.rung.importBackbone({ hub })), DINO_HUB);

async function readDino(page: Page, folder: string) {
  await page.setContent('<input type="file" webkitdirectory>');
  await page.locator('input').setInputFiles(folder);
  await page.evaluate(async () => {
    globalThis.dino = await harness.rung.importBackbone({ files: [...document.querySelector('input').files] });
  });
}

test("its features are Transformers' on both back ends", async ({ page }, { outputDir }) => {
  test.skip(!PYTHON, 'needs Python with Transformers');
  // With the real model's folder, this is the check behind the figure in docs/exports.md.
  const real = process.env.RUNG_DINO;
  const [folder, width, height] = real ? [real, 238, 112] : [writeTinyDino(outputDir), 98, 56];
  const script = ['e2e/support/dinov2_features.py', folder, `${width}`, `${height}`];
  const theirs = JSON.parse(String(execFileSync(PYTHON, script, { stdio: 'pipe' })));
  await readDino(page, folder);
  for (const backend of ['wasm', 'webgl']) {
    const ours = await page.evaluate((given) => harness.dinoFeatures(dino, ...given), [backend, width, height]);
    const gap = Math.hypot(...ours.map((value, i) => value - theirs[i])) / Math.hypot(...theirs);
    console.log(`On ${backend}, the features differ by ${gap.toPrecision(2)} of their length`);
    // The weights are rounded to float16.
    expect([ours.length, gap < 0.003]).toEqual([theirs.length, true]);
  }
});

test('it is downloaded once, and a folder gives the same file', async ({ page }, { outputDir }) => {
  const asked = await serveDino(page, writeTinyDino(outputDir));
  await fetchDino(page);
  expect(asked).toEqual(['model.safetensors', 'config.json', 'preprocessor_config.json']);
  await openHarness(page, 'e2e/harness/exports.ts');
  await fetchDino(page);
  expect(asked).toHaveLength(3);

  const fromHub = await page.evaluate(() => harness.toBase64(dino));
  await readDino(page, outputDir);
  const fromFolder = await page.evaluate(() => harness.toBase64(dino));
  expect(fromFolder).toBe(fromHub);
});

hostedTest(
  'a model with it reopens on WebGL, explains itself, and publishes',
  async ({ page, host }, { outputDir }) => {
    await serveDino(page, writeTinyDino(outputDir));
    await fetchDino(page);
    const found = await page.evaluate(async () => {
      const before = await harness.rung.tensorCount('wasm');
      const model = await harness.train({ samples: await harness.roughBlots(15), extraBackbone: dino });
      const again = await harness.rung.loadModel(await model.save(), { backend: 'webgl' });
      const result = {
        extra: again.extraBackbone,
        scores: [await harness.scores(model, 3), await harness.scores(again, 3)],
        heat: await harness.heatGap(model),
        site: await harness.toBase64(await harness.rung.exportSite(model, { title: 'Blots' })),
      };
      model.dispose();
      return { ...result, leaked: (await harness.rung.tensorCount('wasm')) - before };
    });
    expect(found).toMatchObject({ extra: true, leaked: 0, heat: expect.closeTo(0, 2) });
    expect(found.scores[1]).toEqual(found.scores[0].map((score) => expect.closeTo(score, 2)));
    expect(found.scores[0][2]).toBeGreaterThan(found.scores[0][0] + 0.5);

    const site = await host();
    await unzip(new Uint8Array(Buffer.from(found.site, 'base64')), site.folder);
    const picture = await shade(page, 80);
    await page.goto(site.url);
    await page.getByLabel('Try a picture').setInputFiles(picture);
    await expect(page.getByRole('status', { name: 'Prediction' })).toHaveText(/^Unfamiliar Best guess (few|some|many)/);
  },
);
