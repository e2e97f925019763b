import { expect, test, type Page } from '@playwright/test';
import { expectAccessible } from '../scripts/testing/page-checks';
import * as studio from './support/studio';
import { inEachWorker } from './support/workers';

const { button, expectLevels, field, shade, shades, text, tile } = studio;

test.use(studio.lightBrowser());
test.beforeEach(({ page }) => studio.openStudio(page));

const add = (page: Page, ...files: studio.Upload[]) => page.getByLabel('Add pictures').setInputFiles(files);
const saveCsv = (page: Page) =>
  studio.downloaded(page, () => studio.choose(page, 'More for this project', 'Save the labels as CSV'));

test('a folder named like a level labels its pictures, and its parent adds only the rest', async ({ page }) => {
  await button(page, 'Edit the scale').click();
  for (const name of ['green', 'yellow']) {
    await field(page, 'New level').fill(name);
    await page.keyboard.press('Enter');
  }
  await field(page, 'New level').fill('brown');
  await button(page, 'Done').click();
  const parent = studio.folder(shades(2, ['green', 'yellow', 'brown']));
  await page.getByLabel('Add a folder').setInputFiles(`${parent}/yellow`);
  await expectLevels(page, 'green 0, yellow 2, brown 0');
  await expect(page.getByText(`The labels come from the folders' names ("yellow").`)).toBeVisible();

  await page.getByLabel('Add a folder').setInputFiles(parent);
  await expectLevels(page, 'green 2, yellow 2, brown 2');
  await expect(page.getByText('2 were here already.')).toBeVisible();
  await expect(page.getByRole('list', { name: 'Levels that were read' }).getByRole('listitem')).toHaveText([
    'green 2',
    'yellow 2',
    'brown 2',
  ]);
  await expectAccessible(page);
  await button(page, 'Undo adding 4 pictures').click();
  await expect(page.getByText('Added 4 pictures')).toBeHidden();
});

test('the same zip again asks about corrected labels, and a table alone shows what it changes', async ({ page }) => {
  const files = shades(2);
  await studio.addZip(page, files);
  await tile(page, 'low-0').click();
  await page.keyboard.press('3');
  for (const [answer, levels] of [
    ['Keep the project’s labels', 'low 1, medium 2, high 3'],
    ['Take the new labels', 'low 2, medium 2, high 2'],
  ]) {
    await add(page, await studio.zip(files));
    const dialog = page.getByRole('dialog', { name: '1 label differs' });
    await expect(dialog.getByRole('row').last().locator('th, td')).toHaveText(['low/low-0.bmp', 'high', 'low']);
    await expectAccessible(page);
    await button(page, answer).click();
    await studio.expectSaved(page, 6);
    await expectLevels(page, levels);
  }

  await add(page, text('fix.csv', 'file,label\nlow-0.bmp,high\nlow-1.bmp,medium\nhigh-0.bmp,\nhigh-1.bmp,high'));
  await expect(page.getByRole('dialog', { name: 'fix.csv changes 2 labels, clears 1' })).toBeVisible();
  await button(page, 'Apply the changes').click();
  await expectLevels(page, 'low 0, medium 3, high 2, Unlabelled 1');
  await expect(page.getByRole('list', { name: 'Problems' })).toBeHidden();

  await add(page, text('typo.csv', 'file,label\nhigh-0.bmp,hihg\nnope.bmp,low'));
  await expect(page.getByRole('dialog')).toContainText(/New on the scale: “hihg”.*"nope\.bmp", which is not among/);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toBeHidden();
  await expectLevels(page, 'low 0, medium 3, high 2, Unlabelled 1');
});

test('pictures of one name in two zips each get a path, and the saved table changes nothing', async ({ page }) => {
  for (const [i, name] of ['a.zip', 'b.zip'].entries()) {
    await add(page, await studio.zip([shade('1.bmp', i, i)], name));
    await studio.expectSaved(page, i + 1);
  }
  await add(page, text('ages.csv', 'file,age\nb.zip/1.bmp,70\na/1.bmp,68'));
  await expect(tile(page, 'b.zip/1.bmp, 70')).toBeVisible();
  await button(page, 'Edit the scale').click();
  await button(page, 'Numbers, unit and bands').click();
  await field(page, 'Start a new band at').fill('69');
  await button(page, 'Done').click();
  const csv = await saveCsv(page);
  expect(csv.buffer.toString()).toBe(
    '\ufefffile,label,subject,split,value\r\na.zip/1.bmp,68,,,\r\nb.zip/1.bmp,69–70,,,70\r\n',
  );
  await add(page, csv);
  await expect(page.getByText(`${csv.name} changes nothing`)).toBeVisible();
});

test('numbers out of order, and grouping with no pictures, get a message', async ({ page }) => {
  await button(page, 'Edit the scale').click();
  for (const name of ['few', 'some', 'many']) {
    await field(page, 'New level').fill(name);
    await page.keyboard.press('Enter');
  }
  await button(page, 'Numbers, unit and bands').click();
  const give = async (name: string, number: string) => {
    await field(page, `Number of ${name}`).fill(number);
    await page.keyboard.press('Enter');
  };
  for (const [name, number] of Object.entries({ few: '1', some: '50', many: '9' })) await give(name, number);
  await expect(page.getByText('must all rise or all fall, but they go 1, 50, 9')).toBeInViewport();
  await give('many', '90');
  await field(page, 'Start a new band at').fill('20');
  await button(page, 'Done').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toHaveText(/no labelled pictures to group/);
});

test('another project opens only once an import has ended', async ({ page, context }) => {
  // The studio's worker waits for a lock that the test holds.
  await inEachWorker(page, () => {
    const decode = globalThis.createImageBitmap;
    globalThis.createImageBitmap = (...all) => navigator.locks.request('held', () => decode(...all));
  });
  const holder = await context.newPage();
  await holder.goto('/manifest.webmanifest');
  await holder.evaluate(() => new Promise((held) => navigator.locks.request('held', () => new Promise(() => held(0)))));
  await add(page, await studio.zip(shades(2)));
  for (const stays of [true, false]) {
    await button(page, 'Projects').click();
    await button(page, 'New project').click();
    await expect(page.getByRole('dialog', { name: 'Pictures are still being added' })).toBeVisible();
    await (stays ? button(page, 'Stay here').click() : holder.close());
  }
  await expect(field(page, 'Project name')).toHaveValue('Untitled project 2');
  await button(page, 'Projects').click();
  await page.getByRole('dialog').locator('[aria-current=false]').click();
  await expectLevels(page, 'low 2, medium 2, high 2');
  await expect(page.getByText('Added 6 pictures')).toBeVisible();
});

test('a removal can be undone after a second tab has opened the project', async ({ page, context }) => {
  await studio.addZip(page, shades(1));
  await tile(page, 'low-0').click();
  await page.keyboard.press('Delete');
  await studio.expectSaved(page, 2);
  const second = await context.newPage();
  await studio.openStudio(second);
  const holders = () =>
    page.evaluate(
      async () => (await navigator.locks.query()).held.filter(({ name }) => name.startsWith('rung-open')).length,
    );
  await expect.poll(holders).toBe(2);
  await studio.expectSaved(second, 2);
  await page.keyboard.press('Control+z');
  await studio.expectSaved(second, 3);
});
