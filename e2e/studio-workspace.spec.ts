import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test, type Page } from '@playwright/test';
import { expectAccessible, watchFaults } from '../scripts/testing/page-checks';
import * as studio from './support/studio';

const { button, field, shade, text } = studio;
const HOSTILE = '<img src=x>';

test.use({ ...studio.lightBrowser(), viewport: { width: 1440, height: 900 } });

/** Ages of 20, 30 and 40 from two sites. Every other picture from the south looks like another age. */
const rows = Array.from({ length: 60 }, (_, i) => ({ name: `secret-${i}.bmp`, level: i % 3, south: i >= 36 }));
const pictures = rows.map(({ name, level, south }, i) => shade(name, south && i % 2 ? (level + 1) % 3 : level, i));
const table = (sites: boolean) =>
  text(
    'labels.csv',
    [
      `file,age${sites ? ',site' : ''}`,
      ...rows.map(
        ({ name, level, south }) => `${name},${20 + 10 * level} years${sites ? `,${south ? HOSTILE : 'north'}` : ''}`,
      ),
    ].join('\n'),
  );

async function trained(page: Page, sites = true) {
  await studio.openStudio(page);
  await studio.addZip(page, [...pictures, table(sites)], pictures.length);
  await studio.makeSmall(page);
  await studio.trainRun(page);
}

async function expectFits(page: Page) {
  const overflow = await page.evaluate(() => {
    const { scrollWidth, scrollHeight } = document.documentElement;
    const sideways = [...document.querySelectorAll('main .overflow-y-auto, header')].map(
      (each) => each.scrollWidth - each.clientWidth,
    );
    return Math.max(scrollWidth - innerWidth, scrollHeight - innerHeight, ...sideways);
  });
  expect(overflow).toBe(0);
}

test('each view has an address, keeps the model in sight, fits the window and passes axe', async ({
  page,
  baseURL,
}) => {
  const faults = watchFaults(page, `${baseURL}/`);
  await trained(page);
  await studio.showResults(page, 'Confusion');
  await studio.showView(page, 'Sort');
  await page.goBack();
  await page.reload();
  await expect(page.getByRole('table', { name: 'Confusion matrix' })).toBeVisible();
  await page.getByRole('link', { name: 'Rung’s front page' }).click();
  await expect(field(page, 'Model')).toBeVisible();
  await page.goBack();
  await expect(page.getByRole('table', { name: 'Confusion matrix' })).toBeVisible();
  await page.goBack();
  await expect(page.getByRole('heading', { name: 'Settings' })).toBeVisible();

  await field(page, 'Try a picture').setInputFiles(shade('light.bmp', 2, 777));
  const tabs = ['ladder', 'errors', 'plot', 'groups', 'test', 'runs', 'details'].map((tab) => `results/${tab}`);
  for (const address of ['pictures', 'rate', 'sort', 'settings', 'model', ...tabs]) {
    await test.step(address, async () => {
      await page.setViewportSize({ width: 1440, height: 900 });
      await page.evaluate((hash) => (location.hash = hash), address);
      for (const each of [
        ...['Add pictures', 'Add a folder', 'Try a picture'].map((name) => field(page, name)),
        ...['Train', 'Download model', 'Download site'].map((name) => button(page, name)),
        page.getByRole('status', { name: 'Prediction' }),
      ])
        await expect(each).toBeInViewport({ ratio: 1 });
      for (const width of [2560, 1024, 320]) {
        await page.setViewportSize({ width, height: 900 });
        await expect(page.getByRole('link', { name: 'Model' })).toHaveCount(Number(width < 1024));
        await expectFits(page);
      }
      await expectAccessible(page);
      await page.setViewportSize({ width: 1440, height: 900 });
      await field(page, 'Try a picture').setInputFiles(shade('light.bmp', 2, 777));
    });
  }
  expect(faults).toEqual([]);
});

test('a column added after the run groups its errors, and the report holds pictures only if asked', async ({
  page,
}) => {
  await trained(page, false);
  const headline = await page.getByTestId('headline').textContent();
  await studio.showResults(page, 'Groups');
  await expect(page.getByText('There is nothing to group by')).toBeVisible();
  await field(page, 'Add pictures').setInputFiles(table(true));
  await expect(page.getByText(/^Applied: labels.csv adds .* to 60 pictures/)).toBeVisible();
  await studio.expectSaved(page, 60);
  await page.reload();
  await studio.showResults(page, 'Groups');
  const verdict = await page.getByText(`The error is higher where “site” is ${HOSTILE}`).textContent();
  const groups = await page.getByRole('table', { name: 'Error by group' }).getByRole('row').allTextContents();
  expect(groups.slice(1)).toEqual([expect.stringMatching(/^<img src=x>24/), expect.stringMatching(/^north36/)]);

  const paper = await page.context().newPage();
  for (const withPictures of [false, true]) {
    await button(page, 'Report').click();
    await page.getByRole('checkbox', { name: 'Include pictures' }).setChecked(withPictures);
    await page.getByRole('checkbox', { name: 'site' }).check();
    const { name, buffer } = await studio.downloaded(page, () => button(page, 'Download report').click());
    expect([name, buffer.includes('secret-')]).toEqual([
      `untitled-project-run-1-report${withPictures ? '-with-pictures' : ''}.html`,
      withPictures,
    ]);
    writeFileSync(test.info().outputPath(name), buffer);
    await paper.goto(pathToFileURL(test.info().outputPath(name)).href);
    for (const sentence of [headline, verdict]) await expect(paper.getByText(sentence)).toBeVisible();
    expect(await paper.getByRole('group', { name: 'Error by site' }).getByRole('row').allTextContents()).toEqual(
      groups,
    );
    await expect(paper.getByRole('img', { name: /against the label, for 60 pictures/ })).toBeVisible();
    const widths = await paper.locator('img').evaluateAll((all) => all.map((each) => each.naturalWidth));
    expect(new Set(widths)).toEqual(new Set(withPictures ? [32] : []));
    await expectAccessible(paper);
  }
});
