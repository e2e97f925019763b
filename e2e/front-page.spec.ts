import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { expect, test, type Page } from '@playwright/test';
import sharp from 'sharp';
import { crowd, PORTRAITS } from '../scripts/testing/crowds';
import { openBlank } from '../scripts/testing/harness';
import { expectAccessible, watchFaults } from '../scripts/testing/page-checks';
import { trainShades } from '../scripts/testing/shades';
import { withoutGpu } from './support/browser';
import { shadesVideo } from './support/video';

const prediction = (page: Page) => page.getByRole('status', { name: 'Prediction' });
const jpeg = (name: string, buffer: Buffer) => ({ name, mimeType: 'image/jpeg', buffer });

test.use({ launchOptions: withoutGpu(), reducedMotion: 'reduce' });

async function savedRows(page, name) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Save as CSV' }).click(),
  ]);
  expect(download.suggestedFilename()).toBe(name);
  return Papa.parse(readFileSync(await download.path(), 'utf8'), { header: true, skipEmptyLines: true }).data;
}

test('the examples work at once, and the heading fits the model', async ({ page, baseURL }) => {
  const faults = watchFaults(page, `${baseURL}/`);
  await page.setViewportSize({ width: 1366, height: 650 });
  await page.goto('/', { waitUntil: 'networkidle' });
  for (const name of ['Start camera', 'Example banana 3'])
    await expect(page.getByRole('button', { name })).toBeInViewport({ ratio: 1 });
  await page.getByRole('button', { name: 'Example banana 1' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('How ripe is this banana?');
  await expect(prediction(page)).toHaveText(/^green/, { timeout: 90_000 });
  expect(await page.evaluate(() => document.activeElement.tagName)).not.toBe('BODY');
  await page.setViewportSize({ width: 390, height: 664 });
  await page.getByLabel('Try a picture').setInputFiles('public/examples/face-2.webp');
  await expect(prediction(page)).toHaveText(/^Unfamiliar/);
  await expect(page.getByText('Your picture goes to the banana model')).toBeInViewport({ ratio: 1 });
  await page.getByRole('button', { name: 'Use the age model' }).press('Enter');
  await expect(prediction(page)).toHaveText(/^\d+ years/);
  expect(await page.evaluate(() => document.activeElement.tagName)).not.toBe('BODY');
  await page.getByRole('button', { name: 'Example face 1' }).click();
  await expect(prediction(page)).toHaveText(/^[23]\d years/);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('How old does a face look?');
  expect(faults).toEqual([]);
});

test('a batch and a timeline outlast an example with another model, and are saved as CSV', async ({ page }) => {
  await openBlank(page);
  const video = await shadesVideo(page, 'dawn.webm', 10, 87);
  const picture = (name) => ({ name, mimeType: 'image/webp', buffer: readFileSync(`public/examples/${name}`) });
  await page.goto('/', { waitUntil: 'networkidle' });
  async function lookAtBanana() {
    await page.getByRole('button', { name: 'Example banana 1' }).click();
    await expect(prediction(page)).toHaveText(/^green/, { timeout: 90_000 });
    await page.getByRole('button', { name: 'Back to your own files' }).click();
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('How old does a face look?');
  }
  await page
    .getByLabel('Try a picture')
    .setInputFiles([picture('face-1.webp'), picture('banana-1.jpg'), { ...picture('face-2.webp'), name: '=2+2.webp' }]);
  const batch = await savedRows(page, 'grades.csv');
  expect(batch).toMatchObject([
    { file: 'face-1.webp', face: '1', label: expect.stringMatching(/^[23]0-/), problem: '' },
    { file: 'banana-1.jpg', label: '', problem: 'No face' },
    { file: "'=2+2.webp", face: '1' },
  ]);
  await page.getByRole('button', { name: 'Next file' }).click();
  await lookAtBanana();
  await expect(page.getByText('2 of 3')).toBeVisible();
  expect(await savedRows(page, 'grades.csv')).toEqual(batch);

  await page.getByLabel('Try a video').setInputFiles(video);
  await expect(page.getByRole('button', { name: 'Play' })).toBeVisible();
  const last = (await savedRows(page, 'dawn.csv')).at(-1);
  expect(last.problem).toBe('No face');
  await lookAtBanana();
  await page.getByRole('button', { name: 'Pause' }).click();
  expect(Number((await savedRows(page, 'dawn.csv')).at(-1).seconds)).toBeGreaterThanOrEqual(
    Math.floor(10 * last.seconds) / 10,
  );
});

test('on a phone, five faces have readable numbers, can be tapped, and are listed from left to right', async ({
  page,
}) => {
  await page.setViewportSize({ width: 320, height: 640 });
  await page.goto('/');
  await page.getByLabel('Try a picture').setInputFiles(jpeg('five.jpg', await crowd(PORTRAITS, 5, 200, 220)));
  const faces = page.getByTestId('face');
  await expect(faces).toHaveCount(5);
  const labels = (
    await faces
      .locator('b')
      .evaluateAll((all) =>
        all.map((label) => ({ text: label.textContent, ...label.getBoundingClientRect().toJSON() })),
      )
  ).sort((a, b) => a.left - b.left);
  for (const [i, { left }] of labels.entries()) expect(left).toBeGreaterThan(labels[i - 1]?.right ?? 0);
  const list = page.getByRole('group', { name: 'Faces' }).getByRole('button');
  await expect(list).toHaveText(labels.map(({ text }) => new RegExp(`^${text} years`)));
  await expect(list.locator('canvas')).toHaveCount(5);
  for (const at of [0, 4]) {
    await faces.filter({ hasText: labels[at].text }).click();
    await expect(prediction(page)).toHaveText(new RegExp(`^${labels[at].text} years.*5 faces were read`));
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);

  await page.setViewportSize({ width: 740, height: 340 });
  expect((await page.getByRole('img', { name: 'five.jpg' }).locator('../..').boundingBox()).height).toBeLessThan(340);
});

test('a batch shows a TIFF, brings a tile into view, and outlasts a refused camera', async ({ page }) => {
  const portrait = await crowd([PORTRAITS[0]], 1, 300, 480);
  const long = 'a-portrait-with-a-very-long-name-from-2024.tif';
  await page.setViewportSize({ width: 390, height: 700 });
  await page.goto('/');
  await page
    .getByLabel('Try a picture')
    .setInputFiles([
      jpeg('first.jpg', portrait),
      jpeg(long, await sharp(portrait).tiff({ compression: 'lzw' }).toBuffer()),
    ]);
  await expect(page.getByText('1 of 2', { exact: true }).first()).toBeInViewport();
  await page.getByRole('button', { name: long }).click();
  const picture = page.getByRole('img', { name: long });
  await expect(picture).toHaveJSProperty('naturalWidth', 480);
  await expect(picture).toBeInViewport({ ratio: 1 });
  await expect(prediction(page)).toBeInViewport();

  await page.evaluate(
    () => (navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException('', 'NotAllowedError'))),
  );
  await page.getByRole('button', { name: 'Start camera' }).click();
  await expect(page.getByText('The camera was refused')).toBeInViewport();
  await expect(page.getByRole('list', { name: 'Results' }).getByRole('button')).toHaveCount(2);
  await expect(picture).toBeVisible();
});

test('a detector that did not arrive is no fault of the pictures', async ({ page, context }) => {
  await context.route('**/blazeface-full.*', (route) => route.fulfill({ status: 503 }));
  await page.goto('/');
  await page.getByLabel('Try a picture').setInputFiles(PORTRAITS.slice(0, 2));
  await expect(prediction(page)).toContainText(/could not work out an answer.*blazeface-full.*503/);
  const tiles = page.getByRole('list', { name: 'Results' }).getByRole('button');
  await expect(tiles).toHaveText([/^Not read yet/, /^Not read yet/]);
  await context.unrouteAll();
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect(tiles).toHaveText([/^\d+ years/, /^\d+ years/]);
});

test('a picture dropped beside the card is read, and does not replace the page', async ({ page }) => {
  await page.goto('/');
  await expect(page.getByText('Running on')).toBeVisible();
  const left = await page.locator('footer').evaluate(async (footer) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([await (await fetch('/examples/face-1.webp')).blob()], 'beside.webp'));
    return ['dragover', 'drop'].map((type) =>
      footer.dispatchEvent(new DragEvent(type, { bubbles: true, cancelable: true, dataTransfer })),
    );
  });
  expect(left).toEqual([false, false]);
  await expect(prediction(page)).toContainText(/\d+ years/);
});

test('a video plays like the camera, and its answers are plotted', async ({ page, baseURL }) => {
  await openBlank(page);
  const model = await trainShades(page, ['dark', 'grey', 'light']);
  const video = await shadesVideo(page, 'dawn.webm', 10, 87);
  const faults = watchFaults(page, `${baseURL}/`);
  await page.goto('/');
  await page.getByLabel('Open a .rung file').setInputFiles(model);
  await page.getByLabel('Try a video').setInputFiles(video);
  await expect(page.getByRole('button', { name: 'Play' })).toBeVisible();
  await expect(page.getByRole('img', { name: 'Answers over time: from dark to light' })).toBeVisible();
  await page.getByLabel('Time in the video').press('Home');
  await expect(prediction(page)).toHaveText(/^dark/);
  await expectAccessible(page);
  const rows = await savedRows(page, 'dawn.csv');
  expect([rows[0], rows.at(-1)].map(({ file, label }) => [file, label])).toEqual([
    ['dawn.webm', 'dark'],
    ['dawn.webm', 'light'],
  ]);
  const times = rows.map(({ seconds }) => Number(seconds));
  expect(times).toEqual(times.toSorted((a, b) => a - b));

  await page.getByLabel('Try a video').setInputFiles({ ...video, name: 'cut.mp4', buffer: Buffer.from('no video') });
  await expect(prediction(page)).toContainText(/cut.mp4 could not be read.*H\.264/);
  expect(faults).toEqual([]);
});
