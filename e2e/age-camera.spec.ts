import { rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test, type Page } from '@playwright/test';
import { withoutGpu } from './support/browser';
import { expectAccessible } from '../scripts/testing/page-checks';
import { photo } from '../scripts/testing/photos';

/** Motion JPEG is JPEGs end to end, so one photo is a film. Chromium reads it when the camera starts. */
const FILM = join(tmpdir(), `rung-camera-${process.pid}.mjpeg`);

test.use({
  reducedMotion: 'reduce',
  launchOptions: withoutGpu([
    '--use-fake-ui-for-media-stream',
    '--use-fake-device-for-media-stream',
    `--use-file-for-fake-video-capture=${FILM}`,
  ]),
});

test.beforeAll(async ({ browser }) => {
  const page = await browser.newPage();
  writeFileSync(FILM, (await photo(page, 'oneFace', 320)).buffer);
  await page.close();
});
test.afterAll(() => rmSync(FILM));

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

/** Keeps every stream that the page gets, and what it asked for. With `phone`, there is a front and a back camera. */
async function spyOnCamera(page: Page, phone = false) {
  await page.addInitScript((phone) => {
    const media = navigator.mediaDevices;
    const open = media.getUserMedia.bind(media);
    const spy = (globalThis.spy = { tracks: [], asked: [] });
    media.getUserMedia = async ({ video }) => {
      const stream = await open({ video: phone || video });
      const side = video.deviceId?.exact ?? video.facingMode;
      if (phone) stream.getTracks()[0].getSettings = () => ({ deviceId: side, facingMode: side });
      spy.tracks.push(...stream.getTracks());
      spy.asked.push(side);
      return stream;
    };
    const cameras = ['user', 'environment'].map((side) => ({ kind: 'videoinput', deviceId: side, label: side }));
    if (phone) media.enumerateDevices = async () => cameras;
  }, phone);
  return () => page.evaluate(() => spy.tracks.filter((track) => track.readyState === 'live').length);
}

async function setVisibility(page: Page, value: string) {
  await page.evaluate((value) => {
    Object.defineProperty(document, 'visibilityState', { value, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  }, value);
}

test('follows a face, mirrors, pauses, and lets go of the camera', async ({ page }) => {
  const liveTracks = await spyOnCamera(page);
  await page.goto('/');
  await button(page, 'Start camera').click();
  const face = page.getByTestId('face');
  await expect(face).toHaveText(/\d+ years\d+ to \d+ years/);
  await expect(page.getByText(/Running on (WebGL|WebAssembly) at [\d.]+ frames a second/)).toBeVisible();

  await button(page, 'Pause').click();
  await expect(page.locator('video')).toHaveJSProperty('paused', true);
  await expect(page.getByRole('status', { name: 'Prediction' })).toContainText(/\d+ years/);
  const centre = () => face.evaluate(({ style }) => parseFloat(style.left) + parseFloat(style.width) / 2);
  const mirrored = await centre();
  expect(mirrored).toBeGreaterThan(55);
  await button(page, 'Mirror').click();
  await expect.poll(centre).toBeCloseTo(100 - mirrored, 1);
  await expectAccessible(page);
  await button(page, 'Resume').click();
  await expect(page.getByText('frames a second')).toBeVisible();

  await setVisibility(page, 'hidden');
  await expect.poll(liveTracks).toBe(0);
  await setVisibility(page, 'visible');
  await expect(face).toBeVisible();
  expect(await liveTracks()).toBe(1);
  await page.getByRole('link', { name: 'How it works' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('One score, then rounding');
  expect(await page.evaluate(() => spy.tracks.map((track) => track.readyState))).toEqual(['ended', 'ended']);
});

test.describe('without a model', () => {
  test.beforeEach(({ context }) => context.route('**/sdk/worker.js', (route) => route.abort()));

  test('switches between front and back, and says when the camera is lost', async ({ page }) => {
    const liveTracks = await spyOnCamera(page, true);
    await page.goto('/');
    await button(page, 'Start camera').click();
    await button(page, 'Use the back camera').click();
    await expect(button(page, 'Use the front camera')).toBeVisible();
    await expect(button(page, 'Mirror')).toHaveAttribute('aria-pressed', 'false');
    await page.getByLabel('Camera', { exact: true }).selectOption('user');
    await expect(button(page, 'Use the back camera')).toBeVisible();
    expect(await page.evaluate(() => spy.asked)).toEqual(['user', 'environment', 'user']);
    expect(await liveTracks()).toBe(1);

    await page.evaluate(() => spy.tracks.at(-1).dispatchEvent(new Event('ended')));
    await expect(page.getByText('The camera stopped')).toBeVisible();
    await expect.poll(liveTracks).toBe(0);
  });

  test('each way in which a camera fails has its own message', async ({ page }) => {
    await page.goto('/');
    for (const [name, message] of [
      ['NotAllowedError', 'The camera was refused'],
      ['NotFoundError', 'No camera was found'],
      ['NotReadableError', 'The camera is busy'],
    ]) {
      await page.evaluate((name) => {
        navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException('', name));
      }, name);
      await button(page, 'Start camera').click();
      await expect(page.getByText(message)).toBeVisible();
    }
  });

  test('a page on plain HTTP says that the camera needs HTTPS', async ({ page, baseURL }) => {
    // The test answers for this name itself, from its own server.
    await page.route('http://plain.test/**', async (route) => {
      const { pathname } = new URL(route.request().url());
      if (pathname.startsWith('/sdk/')) return route.abort();
      await route.fulfill({ response: await route.fetch({ url: baseURL + pathname }) });
    });
    await page.goto('http://plain.test/');
    await button(page, 'Start camera').click();
    await expect(page.getByText('The camera needs HTTPS')).toBeVisible();
  });
});
