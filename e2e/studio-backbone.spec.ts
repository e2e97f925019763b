import { expect, test, type Route } from '@playwright/test';
import { openArchive } from '../lib/ordinal/files/archive';
import { writeTinyDino } from '../scripts/testing/tiny-dinov2';
import { serveDino } from './support/hub';
import * as studio from './support/studio';

const { button, field } = studio;

// The hub is played by a route. Should it miss, no name resolves, so nothing leaves this computer.
test.use(studio.lightBrowser('--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost'));

test('a failed backbone leaves the built-in one, a chosen one trains, and the model exports', async ({ page }) => {
  await page.route('https://huggingface.co/**', (route) => route.abort());
  await studio.openStudio(page);
  await field(page, 'Add pictures').setInputFiles(await studio.zip(studio.shades(3)));
  await studio.expectSaved(page, 9);
  await studio.makeSmall(page);

  await button(page, 'Start from another backbone').click();
  await page.getByRole('radio', { name: 'Hugging Face' }).check();
  await button(page, 'Fetch the backbone').click();
  await expect(page.getByRole('dialog')).toContainText('Cannot download https://huggingface.co/google/mobilenet_v2');
  await expect(page.getByText(/^Starts from/)).toHaveCount(0);

  await page.getByRole('radio', { name: 'This device' }).check();
  await field(page, 'Choose a model file').setInputFiles('public/models/age.rung');
  await expect(page.getByText('Starts from age.rung')).toBeVisible();
  await studio.trainRun(page);

  await studio.choose(page, 'More for this model', 'Export for ONNX or TensorFlow.js');
  for (const [name, graph] of [
    ['Export for ONNX', 'model.onnx'],
    ['Export for TensorFlow.js', 'weights.bin'],
    ['Download site', 'index.html'],
  ]) {
    if (name === 'Download site') await button(page, 'Close').click();
    const { buffer } = await studio.downloaded(page, () => button(page, name).click());
    expect((await openArchive(new Blob([buffer]), name)).has(graph), name).toBe(true);
  }
});

test('the DINOv2 switch states its cost, takes a folder when the hub fails, and is kept', async ({ page }, {
  outputDir,
}) => {
  const folder = writeTinyDino(outputDir);
  await page.route('https://huggingface.co/**', (route) => route.abort());
  await studio.openStudio(page);
  await field(page, 'Add pictures').setInputFiles(await studio.zip(studio.shades(3)));
  await studio.expectSaved(page, 9);
  await studio.makeSmall(page);

  await button(page, 'Start from another backbone').click();
  await field(page, "Choose a model's folder").setInputFiles(folder);
  await expect(page.getByRole('dialog')).toContainText('is a DINOv2, which a run cannot start from');
  await button(page, 'Close').click();

  const toggle = page.getByRole('checkbox', { name: /^Add DINOv2.*88 MB.*takes about \d+ s longer/ });
  await toggle.click();
  await expect(page.getByText('Cannot download https://huggingface.co/facebook/dinov2-small')).toBeVisible();
  await expect(toggle).not.toBeChecked();
  await field(page, 'Choose its folder instead').setInputFiles(folder);
  await expect(toggle).toBeChecked();
  await expect(page.getByText('Getting DINOv2')).toHaveCount(0);
  await toggle.click();
  await expect(toggle).not.toBeChecked();

  await serveDino(page, folder);
  const held = new Promise<Route>((resolve) => void page.route('**/model.safetensors', resolve, { times: 1 }));
  await toggle.click();
  await studio.showView(page, 'Pictures');
  await expect(page.locator('#run-hint')).toHaveText('Waiting for DINOv2 to download.');
  await expect(button(page, 'Train')).toBeDisabled();
  await studio.showView(page, 'Settings');
  await expect(page.getByText('Getting DINOv2')).toBeVisible();
  await (await held).fallback();
  await expect(toggle).toBeChecked();
  await expect(page.getByText('Getting DINOv2')).toHaveCount(0);
  await page.reload();
  await studio.trainRun(page);
  const { buffer } = await studio.downloaded(page, () => button(page, 'Download model').click());
  expect((await openArchive(new Blob([buffer]), '')).has('dinov2.safetensors')).toBe(true);
});
