import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { openBlank } from '../scripts/testing/harness';
import { test } from './support/host';
import { withoutGpu } from './support/browser';
import { expectAccessible, watchFaults } from '../scripts/testing/page-checks';
import { photo } from '../scripts/testing/photos';
import { siteZip, unzip } from '../scripts/testing/sites';
import { shade, trainShades } from '../scripts/testing/shades';
import { openStudio } from './support/studio';

const HOSTILE = '</script><b>"$&</title>';

test.use({ launchOptions: withoutGpu(), reducedMotion: 'reduce' });

test('a site agrees with its model, keeps text as text, and works in a frame and offline', async ({ page, host }) => {
  const site = await host('/any/sub-path');
  await openBlank(page);
  const model = await trainShades(page, ['=1+1', 'grey', HOSTILE]);
  const picture = await shade(page, 80);
  const files = await unzip(
    await siteZip(page, { title: HOSTILE, description: `<img src=x> ${HOSTILE}` }),
    site.folder,
  );
  expect(files).toContain('index.html');
  expect(files.filter((file) => /secret|\.png$|^models\//.test(file))).toEqual([]);

  const prediction = page.getByRole('status', { name: 'Prediction' });
  const inStudio = await test.step('the same model in the studio', async () => {
    await openStudio(page);
    await page.getByLabel('Open a model').setInputFiles(model);
    await page.getByLabel('Try a picture').setInputFiles(picture);
    await expect(prediction).toContainText(HOSTILE);
    return prediction.textContent();
  });

  await test.step('opened as a file, it says how to serve it', async () => {
    await page.goto(pathToFileURL(join(site.folder, 'index.html')).href);
    await expect(page.getByText('python3 -m http.server')).toBeVisible();
  });

  await test.step('in a frame on another origin', async () => {
    const parent = await host();
    writeFileSync(join(parent.folder, 'index.html'), `<iframe src="${site.url}" width="800" height="700"></iframe>`);
    await page.goto(parent.url);
    const frame = page.frameLocator('iframe');
    await frame.getByLabel('Try a picture').setInputFiles(await shade(page, 10));
    await expect(frame.getByRole('status', { name: 'Prediction' })).toHaveText(/^=1\+1/);
  });

  await test.step('by itself, with its host gone', async () => {
    const faults = watchFaults(page, site.url);
    site.stop();
    await page.goto(site.url);
    await expect(page).toHaveTitle(HOSTILE);
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(HOSTILE);
    await expect(page.locator('b, img')).toHaveCount(0);
    await expect(page.getByRole('button', { name: 'Start camera' })).toBeVisible();
    await page.getByLabel('Try a picture').setInputFiles(picture);
    await expect(prediction).toHaveText(inStudio);
    await expectAccessible(page);
    expect(faults).toEqual([]);
  });
});

test("a face model's site finds faces offline, after a visit that predicted nothing", async ({ page, host }) => {
  const site = await host();
  await openBlank(page);
  await unzip(await siteZip(page, { title: 'Age' }), site.folder);
  const asked: string[] = [];
  site.server.on('request', ({ url }) => asked.push(url));
  await page.goto(site.url);
  await expect(page.getByText('The answer will appear here')).toBeVisible();
  await expect(page.getByText(/Running on|graphics card/)).toBeHidden();
  expect(asked.filter((url) => url === '/model.rung')).toHaveLength(1);

  site.stop();
  await page.reload();
  await page.getByLabel('Try a picture').setInputFiles(await photo(page, 'threeFaces'));
  await expect(page.getByTestId('face')).toHaveCount(3);
});

test('a site gives way to whatever took its address, on a host that answers every path with its index', async ({
  page,
  host,
}) => {
  const site = await host();
  await openBlank(page);
  await unzip(await siteZip(page, { title: 'Age' }), site.folder);
  await page.goto(site.url);
  await expect(page.getByText('The answer will appear here')).toBeVisible();
  site.server.removeAllListeners('request');
  site.server.on('request', (_, response) =>
    response.setHeader('content-type', 'text/html').end('<title>Another</title>'),
  );
  await page.reload();
  await expect.poll(() => page.evaluate(async () => (await navigator.serviceWorker.getRegistrations()).length)).toBe(0);
  await page.reload();
  await expect(page).toHaveTitle('Another');
});
