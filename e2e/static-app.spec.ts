import { appendFileSync, cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { test } from './support/host';
import { withoutGpu } from './support/browser';
import { watchFaults } from '../scripts/testing/page-checks';
import { photo } from '../scripts/testing/photos';
import { trainShades } from '../scripts/testing/shades';

const BUILT = process.env.E2E_SITE ?? 'out';

const cached = (page: Page) =>
  expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe('activated');

test.use({ launchOptions: withoutGpu(), reducedMotion: 'reduce' });

test('no page asks anything of another origin, and each has a strict policy', async ({ page, baseURL }) => {
  const faults = watchFaults(page, `${baseURL}/`);
  for (const path of ['/', '/train/', '/how-it-works/', '/404.html']) {
    await page.goto(path, { waitUntil: 'networkidle' });
    if (path === '/') await expect(page.getByText('Running on')).toBeVisible();
    const policy = await page.locator('meta[http-equiv="Content-Security-Policy"]').getAttribute('content');
    expect(policy).toMatch(/^script-src 'self' 'wasm-unsafe-eval'( 'sha256-[^']+')+;/);
  }
  expect(faults).toEqual([]);

  await page.evaluate(() => document.head.append(Object.assign(document.createElement('script'), { text: 'ran = 1' })));
  expect(await page.evaluate(() => 'ran' in globalThis)).toBe(false);
});

test('after one visit it predicts and trains offline, and can be installed', async ({ page, host }) => {
  const { folder, url, stop } = await host();
  cpSync(BUILT, folder, { recursive: true });
  await page.goto(`${url}how-it-works/`);
  await cached(page);
  const session = await page.context().newCDPSession(page);
  const { installabilityErrors } = await session.send('Page.getInstallabilityErrors');
  expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);

  stop();
  await page.getByRole('link', { name: 'Age', exact: true }).click();
  await page.getByLabel('Try a picture').setInputFiles(await photo(page, 'oneFace'));
  await expect(page.getByRole('status', { name: 'Prediction' })).toContainText(/\d+ years/);
  await page.goto(`${url}train/?from=offline`);
  await expect(page.getByLabel('Add pictures')).toBeAttached();
  expect((await trainShades(page, ['dark', 'light'])).buffer.length).toBeGreaterThan(1_000_000);
});

test('the age page works offline before the rest has arrived, and says so', async ({ page, host }) => {
  const { folder, url, stop } = await host();
  cpSync(BUILT, folder, { recursive: true });
  // As if the connection had ended before it came.
  rmSync(join(folder, 'train/index.html'));
  await page.goto(url);
  await expect(page.getByText('This page works offline now.')).toBeVisible();
  stop();
  await (await page.context().newCDPSession(page)).send('Network.clearBrowserCache');
  await page.reload();
  await expect(page.getByText('Running on')).toBeVisible();
  await page.getByRole('button', { name: 'Example face 2' }).click();
  await expect(page.getByRole('status', { name: 'Prediction' })).toContainText(/\d+ years/);
});

test('after the age page, the studio is saved too', async ({ page, host }) => {
  const { folder, url, stop } = await host();
  cpSync(BUILT, folder, { recursive: true });
  await page.goto(url);
  await expect(page.getByText('and so does the studio')).toBeVisible();
  stop();
  await page.goto(`${url}train/`);
  await expect(page.getByLabel('Add pictures')).toBeAttached();
});

test('an update leaves open tabs on their version, until the last one asks for it', async ({ page, host }) => {
  const { folder, url } = await host();
  cpSync(BUILT, folder, { recursive: true });
  await page.goto(`${url}how-it-works/`);
  await cached(page);

  // The new version changes the worker, and drops a file that the old one has not loaded yet.
  const listing = readFileSync(join(folder, 'sw.js'), 'utf8')
    .replace(/("sdk\/worker.js",\s*"revision": ")/, '$1new')
    .replace(/\{\s*"url": "sdk\/site.js",[^}]*\},/, '');
  writeFileSync(join(folder, 'sw.js'), listing);
  appendFileSync(join(folder, 'sdk/worker.js'), '// second version');
  rmSync(join(folder, 'sdk/site.js'));
  const version = () =>
    page.evaluate(async () => ({
      changed: (await (await fetch('/sdk/worker.js')).text()).endsWith('// second version'),
      dropped: !(await fetch('/sdk/site.js')).ok,
    }));

  const other = await page.context().newPage();
  await other.goto(`${url}how-it-works/`);
  await other.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await other.getByRole('button', { name: 'Reload' }).click();
  await expect(other.getByText('other tabs first')).toBeVisible();
  expect(await version()).toEqual({ changed: false, dropped: false });

  await other.close();
  await Promise.all([page.waitForEvent('load'), page.getByRole('button', { name: 'Reload' }).click()]);
  expect(await version()).toEqual({ changed: true, dropped: true });
});

test('a page on another origin can import the SDK from a host that sends CORS headers', async ({ page, host }) => {
  const [library, user] = [await host('/rung'), await host()];
  cpSync(BUILT, library.folder, { recursive: true });
  library.server.prependListener('request', (_, response) => response.setHeader('Access-Control-Allow-Origin', '*'));
  writeFileSync(join(user.folder, 'index.html'), '<!doctype html>');
  await page.goto(user.url);
  await trainShades(page, ['dark', 'light'], `${library.url}sdk/rung.js`);
  expect(
    await page.evaluate(
      async () => (await shades.predict(new ImageData(new Uint8ClampedArray(1024).fill(255), 16))).label,
    ),
  ).toBe('light');
});
