import { expect, test, type Page } from '@playwright/test';
import { openBlank } from '../scripts/testing/harness';
import { withoutGpu } from './support/browser';
import { expectAccessible, watchFaults } from '../scripts/testing/page-checks';
import { photo } from '../scripts/testing/photos';
import { shade, trainShades } from '../scripts/testing/shades';

const AGE = /\d+ years.*90% interval \d+ to \d+ years/;
const prediction = (page: Page) => page.getByRole('status', { name: 'Prediction' });

test.use({ launchOptions: withoutGpu(), reducedMotion: 'reduce' });

test('reads one picture or many, and says why when it cannot', async ({ page, baseURL, browserName }) => {
  const faults = watchFaults(page, `${baseURL}/`);
  await page.goto('/');
  await expect(page.getByText('not fit for age checks')).toBeVisible();
  await page
    .getByLabel('Try a picture')
    .setInputFiles([
      await photo(page, 'threeFaces'),
      await shade(page, 50),
      { ...(await photo(page, 'oneFace', 48)), name: 'tiny.jpg' },
      { name: 'notes.jpg', mimeType: 'image/jpeg', buffer: Buffer.from('no picture at all') },
    ]);
  await expect(prediction(page)).toContainText(AGE);
  await expect(page.getByTestId('face')).toHaveCount(3);
  await expect(page.getByRole('img', { name: /Number line\. The marker is at \d+ years/ })).toBeVisible();

  const before = await prediction(page).innerText();
  await page.getByRole('group', { name: 'Faces' }).getByRole('button').last().press('Enter');
  await expect(prediction(page)).not.toHaveText(before, { useInnerText: true });
  await expect(page.getByRole('list', { name: 'Results' }).getByRole('button')).toHaveCount(4);
  await expectAccessible(page);

  for (const [name, message] of [
    ['shade-50.png', 'No face was found in shade-50.png'],
    ['tiny.jpg', 'The face in tiny.jpg is too small'],
    ['notes.jpg', 'notes.jpg could not be read'],
  ]) {
    await page.getByRole('button', { name }).click();
    await expect(prediction(page)).toContainText(message);
  }

  const { buffer } = await photo(page, 'oneFace');
  // Firefox gives a made-up paste no files.
  for (const way of browserName === 'firefox' ? ['drop'] : ['drop', 'paste']) {
    await prediction(page).evaluate(
      (target, { way, bytes }) => {
        const data = new DataTransfer();
        data.items.add(new File([new Uint8Array(bytes)], `${way}.jpg`));
        const options = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
        target.dispatchEvent(way === 'drop' ? new DragEvent(way, options) : new ClipboardEvent(way, options));
      },
      { way, bytes: [...buffer] },
    );
    await expect(page.getByRole('img', { name: `${way}.jpg` })).toBeVisible();
    await expect(prediction(page)).toContainText(AGE);
  }
  expect(faults).toEqual([]);
});

test('a failed download can be tried again, and a picture waits for it', async ({ page, context }) => {
  await context.route('**/age.rung', (route) => route.fulfill({ status: 503 }));
  await page.goto('/');
  await expect(page.getByRole('alert').filter({ hasText: 'Could not load' })).toContainText(/age\.rung.*503/);
  await page.getByLabel('Try a picture').setInputFiles(await photo(page, 'oneFace'));
  await context.unrouteAll();
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect(prediction(page)).toContainText(AGE);
});

test("the user's own model takes the age model's place", async ({ page }) => {
  await openBlank(page);
  const model = await trainShades(page, ['dark', 'grey', 'light']);
  await page.goto('/');
  await page.getByLabel('Open a .rung file').setInputFiles({ ...model, buffer: model.buffer.subarray(0, 500) });
  await expect(page.getByText('Could not load shades.rung')).toBeVisible();

  await page.getByLabel('Open a .rung file').setInputFiles(model);
  await page.getByLabel('Try a picture').setInputFiles(await shade(page, 86));
  await expect(prediction(page)).toHaveText(/^light/);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Try your own model');
  await expect(prediction(page)).not.toContainText('unlike');
  await page.getByLabel('Try a picture').setInputFiles(await photo(page, 'oneFace'));
  await expect(prediction(page)).toContainText('Unfamiliar');

  await page.getByLabel('Model', { exact: true }).selectOption('Age');
  await expect(prediction(page)).toContainText(AGE);
});
