import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { PORTRAITS } from '../scripts/testing/crowds';
import { openBlank } from '../scripts/testing/harness';
import { expectAccessible } from '../scripts/testing/page-checks';
import { shade, trainShades } from '../scripts/testing/shades';
import { withoutGpu } from './support/browser';
import { test } from './support/host';

test.use({ launchOptions: withoutGpu(['--use-fake-ui-for-media-stream', '--use-fake-device-for-media-stream']) });

test('two elements from another origin keep to themselves, and let go when they are removed', async ({
  page,
  host,
}) => {
  const [library, user] = [await host('/some/folder'), await host()];
  cpSync(process.env.E2E_SITE ?? 'out', library.folder, { recursive: true });
  library.server.prependListener('request', (_, response) => response.setHeader('Access-Control-Allow-Origin', '*'));
  await openBlank(page);
  writeFileSync(join(user.folder, 'shades.rung'), (await trainShades(page, ['dark', 'grey', 'light'])).buffer);
  writeFileSync(
    join(user.folder, 'index.html'),
    `<!doctype html><html lang="en"><title>Mine</title>
    <style>html { font-size: 10px; color-scheme: light dark } main { font-size: 30px; letter-spacing: 5px; text-transform: uppercase }
    button { display: none } #own { --rung-accent: rgb(120, 0, 120) }</style>
    <script type="module" src="${library.url}sdk/element.js"></script>
    <main><h1>Mine</h1><details open><summary>Age</summary><rung-predictor id="age" model="age"></rung-predictor></details><rung-predictor id="own" model="shades.rung"></rung-predictor></main>`,
  );
  await page.goto(user.url);
  await page.evaluate(() => {
    globalThis.heard = [];
    addEventListener('prediction', ({ target, detail }) => heard.push({ id: target.id, ...detail }));
  });
  const [age, own] = [page.locator('#age'), page.locator('#own')];
  await age.getByLabel('Try a picture').setInputFiles(PORTRAITS[0]);
  await expect(age.getByRole('status', { name: 'Prediction' })).toContainText(/\d+ years/);
  await own.getByLabel('Try a picture').setInputFiles(await shade(page, 86));
  await expect(own.getByRole('status', { name: 'Prediction' })).toHaveText(/^light/);
  await expect
    .poll(() => page.evaluate(() => heard))
    .toMatchObject([
      { id: 'age', estimate: { value: expect.any(Number) } },
      { id: 'own', level: 2, label: 'light' },
    ]);

  const start = own.getByRole('button', { name: 'Start camera' });
  for (const [property, value] of Object.entries({
    'font-size': '14px',
    'letter-spacing': 'normal',
    'text-transform': 'none',
    'border-top-style': 'solid',
    'background-color': 'rgb(120, 0, 120)',
  }))
    await expect(start).toHaveCSS(property, value);
  await expect(page.getByRole('heading')).toHaveCSS('font-weight', '700');
  await own.evaluate((element) => element.removeAttribute('id'));
  await expectAccessible(page);

  for (const hide of [
    (element, hidden) => (element.hidden = hidden),
    (element, hidden) => (element.parentNode.style.visibility = hidden ? 'hidden' : ''),
    (element, hidden) => (element.closest('details').open = !hidden),
  ]) {
    await age.getByRole('button', { name: 'Start camera' }).click();
    await expect(age.getByRole('button', { name: 'Pause' })).toBeVisible();
    await age.locator('video').evaluate((video) => void (globalThis.track = video.srcObject.getTracks()[0]));
    await age.evaluate(hide, true);
    await expect.poll(() => page.evaluate(() => track.readyState)).toBe('ended');
    await age.evaluate(hide, false);
  }

  await age.getByRole('button', { name: 'Start camera' }).click();
  await expect(age.getByRole('button', { name: 'Pause' })).toBeVisible();
  await age.locator('video').evaluate((video) => void (globalThis.track = video.srcObject.getTracks()[0]));
  const tensors = () => page.evaluate(async (url) => (await import(url)).tensorCount(), `${library.url}sdk/rung.js`);
  const withBoth = await tensors();
  await age.evaluate((element) => element.parentNode.append(element));
  expect(await page.evaluate(() => track.readyState)).toBe('live');
  await age.evaluate((element) => element.remove());
  await expect.poll(() => page.evaluate(() => track.readyState)).toBe('ended');
  await expect.poll(tensors).toBeLessThan(withBoth);

  await page.locator('rung-predictor').evaluate((element) => (element.model = 'missing.rung'));
  await expect(page.getByRole('alert')).toContainText(/missing\.rung.*404/);
});

test('a lazy element waits until it is seen, and takes pictures from its page', async ({ page, host }) => {
  const site = await host();
  cpSync(process.env.E2E_SITE ?? 'out', site.folder, { recursive: true });
  writeFileSync(
    join(site.folder, 'index.html'),
    `<!doctype html><script type="module" src="sdk/element.js"></script>
    <rung-predictor model="age" loading="lazy" src="examples/face-1.webp" style="margin-top: 300vh"></rung-predictor>`,
  );
  const fetched = [];
  page.on('request', (request) => /age\.rung|face-1/.test(request.url()) && fetched.push(request.url()));
  await page.goto(site.url);
  const element = page.locator('rung-predictor');
  await expect(element.getByRole('button', { name: 'Start camera' })).toBeEnabled();
  expect(fetched).toEqual([]);
  await element.scrollIntoViewIfNeeded();
  await expect(element.getByRole('status', { name: 'Prediction' })).toContainText(/\d+ years/);
  await element.evaluate((own) => own.show('examples/banana-1.jpg'));
  await expect(element.getByText('No face was found in banana-1.jpg')).toBeVisible();
  await element.evaluate((own) => own.setAttribute('src', 'lost.jpg'));
  await expect(element.getByRole('alert')).toContainText('lost.jpg could not be fetched');
  await element.getByLabel('Try a picture').setInputFiles('public/examples/face-2.webp');
  await expect(element.getByRole('status', { name: 'Prediction' })).toContainText(/\d+ years/);
  await expect(element.getByRole('alert')).toHaveCount(0);
});

test('a page replaces every word, even before the script has come', async ({ page, host }) => {
  const site = await host();
  cpSync(process.env.E2E_SITE ?? 'out', site.folder, { recursive: true });
  writeFileSync(
    join(site.folder, 'index.html'),
    `<!doctype html><meta charset="utf-8"><rung-predictor model="age" src="examples/face-1.webp"></rung-predictor>
    <script>document.querySelector('rung-predictor').words = { amount: '{amount} <b>Jahre</b>' }</script>
    <script type="module" src="sdk/element.js"></script>`,
  );
  await page.goto(site.url);
  const element = page.locator('rung-predictor');
  await expect(element.getByRole('status')).toContainText(/^\d+ <b>Jahre<\/b>/);

  await element.evaluate((own) => {
    const masked = Object.entries(own.words).map(([key, text]) => [
      key,
      text.replace(/\{\w+\}|[a-z]+/gi, (part) => (part[0] === '{' && part !== '{unit}' ? part : 'ж')),
    ]);
    own.words = { ...Object.fromEntries(masked), locale: 'ru' };
  });
  const english = () =>
    element.evaluate(({ shadowRoot }) =>
      [...shadowRoot.querySelectorAll('*')]
        .flatMap((each) => [each.ariaLabel, each.title, ...[...each.childNodes].map((node) => node.data)])
        .join(' ')
        .replace(/\S+\.(webp|jpg)/g, '')
        .match(/[a-z]{2,}/gi),
    );
  await element.locator('input[multiple]').setInputFiles([PORTRAITS[0], 'public/examples/banana-1.jpg']);
  await expect(element.getByRole('listitem')).toHaveCount(2);
  expect(await english()).toBeNull();
  await element.getByRole('listitem').last().click();
  expect(await english()).toBeNull();

  const [error] = await Promise.all([
    page.waitForEvent('pageerror'),
    element.evaluate((own) => void (own.words = { strat: 'x' })),
  ]);
  expect(error.message).toContain('words has no “strat”');
});
