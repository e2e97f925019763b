/** What people said stays as they said it, whatever is selected, added again or changed in another tab. */
import { expect, test, type Page } from '@playwright/test';
import { unzipSync } from 'fflate';
import * as studio from './support/studio';

const { button, expectLevels, field, shade, shades, text, tile } = studio;

test.use(studio.lightBrowser());

async function started(page: Page, files = shades(3)) {
  await studio.openStudio(page);
  await studio.addZip(page, files);
}

const add = (page: Page, files) => field(page, 'Add pictures').setInputFiles(files);
const table = (heading: string, ...rows: string[]) => text('t.csv', [heading, ...rows].join('\n'));

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  test('pictures that were labelled in Look closer are not labelled again with the next ones', async ({ page }) => {
    await started(page, shades(5, ['low', 'ripe']).slice(0, 6));
    await button(page, 'Dismiss').click();
    for (const name of ['low-0', 'low-1', 'low-2']) await tile(page, name).tap();
    await studio.choose(page, 'More for the selection', 'Look closer');
    for (const step of [1, 2, 3]) {
      await studio.choose(page, 'Label: low', 'Unlabelled');
      if (step < 3) await button(page, 'The next picture').click();
    }
    await button(page, 'Close').click();
    for (const name of ['low-3', 'low-4']) await tile(page, name).tap();
    await button(page, 'Label as ripe').tap();
    await expectLevels(page, 'low 0, ripe 3, Unlabelled 3');
  });
});

test('a digit after Look closer labels nothing, and 10 is one rating', async ({ page }) => {
  await started(page, shades(1, ['0', '1', '10']));
  await tile(page, '0-0.bmp, 0').dblclick();
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.keyboard.press('5');
  await expect(button(page, 'Undo adding 3 pictures')).toBeVisible();

  await add(page, [shade('a.bmp', 0, 71), shade('b.bmp', 0, 72), shade('c.bmp', 0, 73)]);
  await studio.expectSaved(page, 6);
  await studio.showView(page, 'Rate');
  for (const [keys, label] of [
    [['1', '0'], 10],
    [['7'], 7],
    [['1', 'Enter'], 1],
  ] as const) {
    const [name] = await studio.shownPhotos(page);
    for (const key of keys) await page.keyboard.press(key);
    await expect(button(page, `Undo rating ${name} as ${label}`)).toBeVisible();
  }
});

test('a corrected column and a name that several pictures have are asked about', async ({ page }) => {
  await started(page, [
    ...shades(1),
    ...['low', 'medium', 'high'].map((label, i) => shade(`${label}/5.bmp`, i, 50 + i)),
  ]);
  await add(page, table('file,label,corrected label', 'low-0.bmp,low,high', 'high-0.bmp,high,high'));
  await page.getByRole('radio', { name: 'corrected label', exact: true }).check();
  await button(page, 'Continue').click();
  await expect(page.getByRole('heading', { name: /t.csv changes 1 label/ })).toBeVisible();
  await button(page, 'Apply the changes').click();
  await expectLevels(page, 'low 1, medium 2, high 3');

  await add(page, table('file,label', '5.bmp,high'));
  await page.getByRole('radio', { name: 'low/5.bmp' }).check();
  await button(page, 'Continue').click();
  await button(page, 'Apply the changes').click();
  await expectLevels(page, 'low 0, medium 2, high 4');
});

test('a folder that comes again with emptied cells gets the preview of any table', async ({ page }) => {
  const pictures = [0, 1, 2].map((i) => shade(`${i}.bmp`, i, i));
  await started(page, pictures);
  await add(page, [...pictures, table('file,label,subject', '0.bmp,low,a', '1.bmp,high,b', '2.bmp,high,c')]);
  await expectLevels(page, 'low 1, high 2');
  await add(page, [...pictures, table('file,label,subject', '0.bmp,low,a', '1.bmp,,b', '2.bmp,high,')]);
  await expect(page.getByRole('table', { name: 'Labels that differ' }).getByRole('row')).toHaveText([
    /Picture/,
    '1.bmphighNo label',
    '2.bmphigh, subject chigh, no subject',
  ]);
  await button(page, 'Take the new labels').click();
  await expectLevels(page, 'low 1, high 1, Unlabelled 1');
});

test('two tabs work as one', async ({ page, context }) => {
  await started(page);
  const other = await context.newPage();
  await studio.openStudio(other);
  await add(other, table('file,label', 'low-0.bmp,high'));
  await expect(button(other, 'Apply the changes')).toBeVisible();
  await button(page, 'Edit the scale').click();
  await studio.choose(page, 'More for medium', 'Merge with the next level');
  await page.keyboard.press('Control+z');
  await expect(field(page, 'Name of level 3')).toHaveValue('high');
  await page.keyboard.press('Control+y');
  await button(page, 'Done').click();
  await studio.expectSaved(page, 9);
  await button(other, 'Apply the changes').click();
  await expectLevels(page, 'low 2, medium / high 7');

  const more = await studio.zip(shades(4, ['low', 'high'], 100));
  await Promise.all([page, other].map((each) => add(each, more)));
  for (const each of [page, other]) await studio.expectSaved(each, 17);
});

test('another person’s labels can stand beside one’s own', async ({ page }) => {
  await started(page);
  await add(page, table('file,label', 'low-0.bmp,high', 'low-1.bmp,low'));
  await page.getByRole('checkbox', { name: 'These are another rater’s' }).check();
  await field(page, 'Their name').fill('Bob');
  await button(page, 'Add these ratings').click();
  await expectLevels(page, 'low 2, medium 4, high 3');
  await page.goto('/train/#rate/raters');
  await expect(page.getByText('On 2 pictures with two or more ratings').first()).toBeVisible();
  await studio.choose(page, 'Settle as', 'low');
  await add(page, await studio.downloaded(page, () => button(page, 'Download the ratings').click()));
  await button(page, 'Continue').click();
  await expect(page.getByText(/ratings.csv changes nothing/)).toBeVisible();
  await expectLevels(page, 'low 3, medium 3, high 3');
});

test('test figures go out of date, and pictures that are added after sorting are delivered', async ({ page }) => {
  const inSplit = (split: string, files) => files.map((file) => ({ ...file, name: `${split}/${file.name}` }));
  await started(page, [...inSplit('train', shades(4)), ...inSplit('test', shades(1, undefined, 50))]);
  await studio.makeSmall(page);
  await studio.trainRun(page);
  await studio.showView(page, 'Sort');
  await button(page, 'Sort the project’s 15 pictures').click();
  await expect(page.getByText('Graded 15 pictures')).toBeVisible();
  await add(page, [shade('a.bmp', 0, 71), shade('b.bmp', 2, 72)]);
  await studio.expectSaved(page, 17);
  await add(page, table('file,label', 'low-50.bmp,high'));
  await button(page, 'Apply the changes').click();
  await studio.showResults(page, 'Test set');
  await expect(page.getByText('The test figures are out of date')).toBeVisible();

  await studio.showView(page, 'Sort');
  await button(page, 'Deliver').click();
  const { buffer } = await studio.downloaded(page, () => button(page, 'Download zip').click());
  expect(Object.keys(unzipSync(buffer))).toHaveLength(17);
});

test('a lone folder can be made the label, and backups are known by their content', async ({ page }) => {
  await studio.openStudio(page);
  await field(page, 'Add a folder').setInputFiles(
    studio.folder([shade('a.bmp', 0, 1), shade('b.bmp', 0, 2)], 'bruised'),
  );
  await button(page, 'Read the labels differently').click();
  await field(page, 'Labels come from').selectOption('The folder bruised');
  await button(page, 'Add 2 pictures').click();
  await expectLevels(page, 'bruised 2');

  const backup = await studio.downloaded(page, () => studio.choose(page, 'More for this project', 'Back up to a file'));
  await add(page, [backup, { ...backup, name: 'copy.zip' }]);
  await expect(page.getByText('Restored copy.zip as a new project')).toBeVisible();
  await expect(field(page, 'Project name')).toHaveValue('Untitled project 3');
  await expectLevels(page, 'bruised 2');
});

test('a scale of ages in bands takes an exact age', async ({ page }) => {
  await started(page, [...shades(1, ['0-17 years', '18-64 years']), shade('a.bmp', 0, 71)]);
  await studio.showView(page, 'Rate');
  await studio.shownPhotos(page);
  await page.keyboard.type('34');
  await page.keyboard.press('Enter');
  await expect(button(page, 'Undo rating a.bmp as 18-64 years (34)')).toBeVisible();
});

test('a click on other pictures drops the one that was selected after a key', async ({ page }) => {
  await started(page, shades(4, ['low', 'ripe']));
  await tile(page, 'low-0').click();
  await page.keyboard.press('2');
  for (const name of ['low-2', 'low-3']) await tile(page, name).click({ modifiers: ['Control'] });
  await page.keyboard.press('2');
  await expectLevels(page, 'low 1, ripe 7');
});
