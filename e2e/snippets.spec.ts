import { execFileSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect } from '@playwright/test';
import sharp from 'sharp';
import { snippetsFor } from '../lib/studio/publish/snippets';
import { expectAccessible } from '../scripts/testing/page-checks';
import { unzip } from '../scripts/testing/sites';
import { PYTHON } from './support/exported';
import { test } from './support/host';
import * as studio from './support/studio';

const { button, choose, downloaded } = studio;

test.use({ ...studio.lightBrowser(), serviceWorkers: 'block', permissions: ['clipboard-read', 'clipboard-write'] });

test('each snippet runs as it is copied, after the steps that stand above it', async ({ page, host }) => {
  await studio.openStudio(page);
  await studio.addZip(page, studio.shades(4));
  await studio.makeSmall(page);
  await studio.trainRun(page);
  const model = await downloaded(page, () => button(page, 'Download model').click());

  await choose(page, 'More for this model', 'Code for HTML');
  const code: Record<string, string> = {};
  for (const language of ['HTML', 'React', 'Node', 'Python']) {
    await page.getByRole('tab', { name: language }).click();
    await button(page, 'Copy').click();
    await expect(button(page, 'Copied')).toBeVisible();
    code[language] = await page.evaluate(() => navigator.clipboard.readText());
    expect(await page.locator('pre').textContent()).toBe(code[language]);
  }
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  const site = await downloaded(page, () => button(page, 'Download site').click());
  await choose(page, 'More for this model', 'Export for ONNX');
  const onnx = await downloaded(page, () => button(page, 'Export for ONNX').click());
  // bench/tarball.ts runs this one in new Next.js and Vite apps.
  expect(code.React).toBe(snippetsFor({ faces: false, stock: false }, model.name)[1].code);

  const { folder, url } = await host('/mine');
  const pixels = studio.shade('', 2, 77).buffer.subarray(-3 * 32 * 32);
  await sharp(pixels, { raw: { width: 32, height: 32, channels: 3 } })
    .jpeg({ quality: 100 })
    .toFile(join(folder, 'photo.jpg'));
  const run = (program: string, file: string, text: string) => {
    writeFileSync(join(folder, file), text);
    return execFileSync(program, [file], { cwd: folder, encoding: 'utf8' }).trim();
  };

  await unzip(site.buffer, join(folder, 'rung'));
  writeFileSync(join(folder, 'index.html'), code.HTML);
  await page.goto(url);
  await page.getByLabel('Try a picture').setInputFiles(join(folder, 'photo.jpg'));
  await expect(page.getByRole('status', { name: 'Prediction' })).toHaveText(/^high/);

  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(resolve('.'), join(folder, 'node_modules/rung'), 'junction');
  writeFileSync(join(folder, model.name), model.buffer);
  expect(run(process.execPath, 'grade.mjs', code.Node)).toBe('high');

  await unzip(onnx.buffer, folder);
  if (PYTHON) expect(run(PYTHON, 'grade.py', code.Python)).toBe('high');
});
