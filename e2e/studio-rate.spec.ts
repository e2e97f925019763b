import { expect, test, type Page } from '@playwright/test';
import { expectAccessible, watchFaults } from '../scripts/testing/page-checks';
import * as studio from './support/studio';

const { button, field, rateShown, shade, shownPhotos } = studio;

test.use(studio.lightBrowser());

/** A picture's name starts with its stars, from 1 to 3. */
const unrated = (count: number) => Array.from({ length: count }, (_, i) => shade(`${1 + (i % 3)}-${i}.bmp`, i % 3, i));
const rightly = (name: string) => name[0];
const line = (page: Page) => page.getByRole('status', { name: 'Rating' });

async function start(page: Page, count: number, scale = '1 to 5 stars') {
  await studio.openStudio(page);
  await field(page, 'Add pictures').setInputFiles(unrated(count));
  await studio.expectSaved(page, count);
  await studio.makeSmall(page, 'Standard');
  await studio.showView(page, 'Rate');
  await expectAccessible(page);
  if (scale === 'A range of numbers') await field(page, 'To').fill('40');
  await button(page, scale).click();
}

/** It searches for the picture, since the gallery holds only the tiles in view. */
async function expectTile(page: Page, name: string) {
  await studio.showView(page, 'Pictures');
  await field(page, 'Search names and subjects').fill(name.split(',')[0]);
  await expect(studio.tile(page, name)).toBeVisible();
}

async function giveName(page: Page, from: string, name: string) {
  await button(page, from).click();
  await field(page, 'Name').fill(name);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toBeHidden();
}

test('back, skip and undo never put a rating on another picture', async ({ page }) => {
  await start(page, 4);
  const first = await rateShown(page, '1');
  const skipped = await rateShown(page, 's');
  const third = await rateShown(page, '5');
  await page.keyboard.press('Control+z');
  expect(await rateShown(page, '4')).toBe(third);
  for (let i = 0; i < 3; i++) await button(page, 'Back').click();
  await expect(button(page, 'Rate as 1')).toHaveAttribute('aria-current', 'true');
  expect([
    await rateShown(page, '2'),
    await rateShown(page, 'ArrowRight'),
    await rateShown(page, 'ArrowRight'),
  ]).toEqual([first, skipped, third]);
  const [fourth] = await shownPhotos(page);
  await page.keyboard.press('z');
  await expect(page.getByRole('group', { name: `${fourth}, zoomed in` })).toBeVisible();
  await button(page, 'Rate as 3').click();
  await expect(page.getByRole('heading', { name: 'You skipped 1 picture' })).toBeVisible();
  await button(page, 'Go through them').click();
  expect(await shownPhotos(page)).toEqual([skipped]);
  await studio.expectSaved(page, 4);
  await page.reload();
  for (const name of [`${first}, 2`, `${skipped}, unlabelled`, `${third}, 4`, `${fourth}, 3`])
    await expectTile(page, name);
});

test('on a long scale, a number is typed whole, and a double click rates one picture', async ({ page }) => {
  await start(page, 4, 'A range of numbers');
  await shownPhotos(page);
  await page.keyboard.type('99');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Not on the scale.')).toBeVisible();
  for (const key of ['Backspace', 'Backspace', '3', '3']) await page.keyboard.press(key);
  const name = await rateShown(page, 'Enter');
  await expect(button(page, `Undo rating ${name} as 33`)).toBeVisible();
  await shownPhotos(page);
  await button(page, 'Rate as 7').dblclick();
  await expect(page.getByTestId('rated')).toHaveText('2 rated · 2 left');
  await shownPhotos(page);
  await page.keyboard.press('Enter');
  await rateShown(page, 's');
  await expect(page.getByTestId('rated')).toHaveText('2 rated · 2 left');
});

test('the model learns unasked, is judged on chance draws alone, and its accepted guess is no label', async ({
  page,
  baseURL,
}) => {
  const faults = watchFaults(page, `${baseURL}/`);
  await start(page, 45);
  await button(page, 'Options').click();
  await expect(page.getByRole('progressbar')).toBeHidden({ timeout: test.info().timeout });
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
  for (const [run, count] of [
    [1, 15],
    [2, 15],
  ]) {
    for (let i = 0; i < count; i++) await rateShown(page, rightly);
    await expect(page.getByTestId('model-line')).toContainText(new RegExp(`run [${run}-9]`), {
      timeout: test.info().timeout,
    });
  }
  await expect(page.getByTestId('rating-progress')).toContainText(/guessing would be off/);
  await expect(button(page, 'Train')).toBeEnabled({ timeout: test.info().timeout });
  await expect(line(page)).not.toContainText('guesses');
  await expectAccessible(page);

  const [name] = await shownPhotos(page);
  await page.keyboard.press('g');
  await expect(line(page)).toContainText(`The model guesses ${rightly(name)},`);
  await rateShown(page, 'Enter');
  await expect(page.getByTestId('rated')).toContainText('30 rated · 14 left');
  await studio.showResults(page, 'Runs');
  await expect(page.getByRole('table', { name: 'Runs' }).getByRole('rowheader')).toHaveCount(1);
  await expect(page.getByText('while rating, quick')).toBeVisible();
  await expect(page.getByText(/^Measured on ([5-9]|1[0-5]) pictures/)).toBeVisible();
  await expectTile(page, `${name}, unlabelled, accepted guess ${rightly(name)}`);
  expect(faults).toEqual([]);
});

test('a guess that is shown stays while a new model takes over', async ({ page }) => {
  await start(page, 23);
  for (let i = 0; i < 15; i++) await rateShown(page, rightly);
  await expect(page.getByTestId('model-line')).toContainText('run 1', { timeout: test.info().timeout });
  // These start the next run.
  for (let i = 0; i < 5; i++) await rateShown(page, rightly);
  await shownPhotos(page);
  await page.keyboard.press('g');
  await expect(line(page)).toContainText('The model guesses');
  await line(page).evaluate((own) => {
    globalThis.gaps = 0;
    const look = () => own.textContent.includes('The model guesses') || gaps++;
    new MutationObserver(look).observe(own, { subtree: true, childList: true, characterData: true });
  });
  await expect(page.getByTestId('model-line')).toContainText('run 2', { timeout: test.info().timeout });
  await expect(line(page)).toContainText('The model guesses');
  expect(await page.evaluate(() => gaps)).toBe(0);
});

test('a second rater sees no label of the first, and a dispute is settled', async ({ page }) => {
  await start(page, 3);
  await giveName(page, 'Your name', 'first');
  for (let i = 0; i < 3; i++) await rateShown(page, rightly);
  await giveName(page, 'first', '=second');
  await shownPhotos(page);
  await expect(page.getByRole('group', { name: 'The scale' }).locator('img, [aria-current=true]')).toHaveCount(0);
  await expect(button(page, 'Undo')).toBeDisabled();
  await page.keyboard.press('Control+z');
  for (let i = 0; i < 3; i++) await rateShown(page, (name) => (rightly(name) === '3' ? '5' : rightly(name)));
  await page.getByRole('link', { name: 'Raters' }).click();
  // The mean squared gap is 4/3, and by chance it would be 4.
  await expect(page.locator('dt:text-is("Rater with rater (κ)") + dd')).toHaveText('0.67');
  await expect(page.getByRole('list', { name: 'Disputed pictures' })).toHaveText(/^3: first5: =second/);
  await expectAccessible(page);
  await studio.choose(page, 'Settle as', '5');
  await expect(page.getByRole('heading', { name: '0 disputed pictures, and 1 settled' })).toBeVisible();
  const { buffer } = await studio.downloaded(page, () => button(page, 'Download the ratings').click());
  expect(buffer.toString().trim().split('\r\n').slice(-2)).toEqual(['3-2.bmp,3,first', "3-2.bmp,5,'=second"]);
  await expectTile(page, '3-2.bmp, 5');
});
