import { expect, test, type Page } from '@playwright/test';
import * as studio from './support/studio';

const { button, expectLevels, field, shade, shades, text, tile } = studio;
const SEVEN = ['none', 'trace', 'slight', 'mild', 'moderate', 'severe', 'very severe'];

test.use(studio.lightBrowser());
test.beforeEach(({ page }) => studio.openStudio(page));

const loose = (count: number) => Array.from({ length: count }, (_, i) => shade(`new-${i}.bmp`, i % 3, 300 + i));
const selected = (page: Page) => page.getByRole('listbox').getByRole('option', { selected: true });
const names = (page: Page) =>
  page
    .getByRole('listbox')
    .getByRole('option')
    .evaluateAll((all) => all.map((each) => each.ariaLabel.split(',')[0]));

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test('labelled pictures do not stay selected, the grid stays still, and every level is in sight', async ({
    page,
  }) => {
    const files = SEVEN.map((label, i) => shade(`${i}.bmp`, 1, i));
    const table = text(
      'labels.csv',
      ['file,label', ...SEVEN.map((label, i) => `${i}.bmp,${i + 1} ${label}`)].join('\n'),
    );
    await studio.addZip(page, [...files, table], 7);
    await studio.addZip(page, loose(5), 12);
    await button(page, 'Dismiss').tap();
    await button(page, 'Unlabelled: 5').tap();
    const before = await tile(page, 'new-0').boundingBox();
    for (const name of ['new-0', 'new-1', 'new-2']) await tile(page, name).tap();
    expect(await tile(page, 'new-0').boundingBox()).toEqual(before);
    for (const [i, label] of SEVEN.entries()) {
      await expect(button(page, `Label as ${i + 1} ${label}`)).toBeInViewport({ ratio: 1 });
      await expect(button(page, `${i + 1} ${label}: 1`)).toBeInViewport({ ratio: 1 });
    }
    await button(page, 'All: 12').tap();
    const grid = page.getByRole('listbox');
    for (const [pictures, label] of [
      [['new-0', 'new-1', 'new-2'], '1 none'],
      [['new-3', 'new-4'], '2 trace'],
    ] as const) {
      await grid.evaluate((element) => element.scrollTo(0, element.scrollHeight));
      for (const name of pictures) await tile(page, name).tap();
      await button(page, `Label as ${label}`).tap();
    }
    await expect(button(page, '1 none: 4')).toBeVisible();
    await expect(button(page, '2 trace: 3')).toBeVisible();

    await button(page, 'Undo labelling 2 pictures as 2 trace').tap();
    await expect(selected(page)).toHaveCount(2);
    await tile(page, '6.bmp').tap();
    await expect(selected(page)).toHaveAccessibleName(/^6\.bmp/);
  });
});

test('a double click on a label does not reach the picture beneath it', async ({ page }) => {
  await studio.addZip(page, shades(60));
  await tile(page, 'low-0.').click();
  const { x, y } = await button(page, 'Label as high').boundingBox();
  const beneath = ([left, top]) => document.elementFromPoint(left, top).closest('[role=option]') !== null;
  await page.mouse.dblclick(x + 9, y + 9, { delay: 40 });
  await expectLevels(page, 'low 59, medium 60, high 61');
  expect(await page.evaluate(beneath, [x + 9, y + 9])).toBe(true);
  await expect(selected(page)).toHaveCount(0);
  await expect(page.getByRole('dialog')).toBeHidden();
});

test('looking closer, keys label and browse, and undo stops at what was done there', async ({ page }) => {
  await studio.addZip(page, shades(2));
  await tile(page, 'low-0').dblclick();
  await expect(page.getByRole('dialog')).toBeFocused();
  for (const key of ['3', 'ArrowRight', '2', 'ArrowRight', 'Control+z']) await page.keyboard.press(key);
  await expect(page.getByRole('dialog', { name: 'low/low-1.bmp' })).toBeVisible();
  await expect(button(page, 'Label: low')).toBeVisible();
  for (const key of ['Control+z', 'Control+z', '2', 'Escape']) await page.keyboard.press(key);
  await expectLevels(page, 'low 1, medium 3, high 2');
  await expect(button(page, 'Undo labelling low-0.bmp as medium')).toBeVisible();
});

test('undo brings the selection back, keys work after any button, and the next picture is in sight', async ({
  page,
}) => {
  await studio.addZip(page, shades(30));
  await tile(page, 'low-0.').click();
  await page.keyboard.press('3');
  await expect(selected(page)).toHaveAccessibleName(/low-1\./);
  await page.keyboard.press('Control+z');
  await expect(selected(page)).toHaveAccessibleName(/low-0\./);
  await page.keyboard.press('2');
  await button(page, 'Undo labelling low-0.bmp as medium').click();
  await page.keyboard.press('3');
  await expect(button(page, 'Undo labelling low-0.bmp as high')).toBeVisible();
  await expectLevels(page, 'low 29, medium 30, high 31');

  // Each label moves a picture from below to above, which pushes the next one down.
  await button(page, 'Unlabelled: 0').click();
  await button(page, 'All: 90').click();
  await page.keyboard.press('Tab');
  await page.keyboard.press('End');
  await page.keyboard.press('PageUp');
  for (let i = 0; i < 12; i++) {
    await page.keyboard.press('1');
    await expect(selected(page)).toBeInViewport({ ratio: 0.99 });
  }
  await expectLevels(page, 'low 41, medium 30, high 19');

  await button(page, 'Select all').click();
  await page.keyboard.press('2');
  await expectLevels(page, 'low 0, medium 90, high 0');
});

test('no key acts behind a dialog, a menu, a field, the model’s panel or another view', async ({ page }) => {
  await studio.addZip(page, shades(2));
  await tile(page, 'low-0').click();
  const press = async () => {
    for (const key of ['3', 'Delete', 'Control+z']) await page.keyboard.press(key);
  };
  for (const open of [
    () => page.keyboard.press('?'),
    () => button(page, 'Projects').click(),
    () => button(page, 'More for the selection').click(),
  ]) {
    await open();
    await expect(page.getByRole('dialog')).toBeVisible();
    await press();
    await page.keyboard.press('Escape');
    await expect(page.getByRole('dialog')).toBeHidden();
  }
  await field(page, 'Try a picture').focus();
  await press();
  await studio.showView(page, 'Settings');
  await press();
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog', { name: 'Keys' })).toContainText(/Ctrl\+ZUndo.*3high/);
  await page.keyboard.press('Escape');
  await studio.showView(page, 'Pictures');
  await expectLevels(page, 'low 2, medium 2, high 2');
  await expect(button(page, 'Undo adding 6 pictures')).toBeVisible();
});

test('the subject’s dialog shows the present one, and Enter sets it', async ({ page }) => {
  await studio.addZip(page, shades(2));
  for (const [present, typed] of [
    ['', 'tree 1'],
    ['tree 1', 'tree 2'],
  ]) {
    await tile(page, 'low-0').click();
    await studio.choose(page, 'More for the selection', 'Set the subject');
    await expect(field(page, 'Subject')).toHaveValue(present);
    await expect(field(page, 'Subject')).toBeFocused();
    await page.keyboard.type(typed);
    await page.keyboard.press('Enter');
    await expect(tile(page, 'low-0')).toContainText(typed);
    await expect(selected(page)).toHaveCount(0);
    await expect(page.getByRole('listbox')).toBeFocused();
  }
  await button(page, 'Filter and sort').click();
  await field(page, 'Subject').selectOption('tree 2');
  await page.keyboard.press('Escape');
  await expect.poll(() => names(page)).toEqual(['low/low-0.bmp']);
  await tile(page, 'low-0').click();
  await studio.choose(page, 'More for the selection', 'Set the subject');
  await button(page, 'Clear the subject').click();
  await button(page, 'Clear the filters').click();
  await expect(tile(page, 'low-0')).toHaveAccessibleName('low/low-0.bmp, low');
});

test('a long scale is a histogram to brush, and is labelled from a list', async ({ page }) => {
  const ages = Array.from({ length: 40 }, (_, i) => 20 + i);
  const table = text('ages.csv', ['file,age', ...ages.map((age) => `p${age}.bmp,${age}`)].join('\n'));
  await studio.addZip(page, [...ages.map((age) => shade(`p${age}.bmp`, 1, age)), table], 40);
  await expect(studio.filters(page)).toHaveCount(2);
  const { x, y, width } = await page.getByRole('group', { name: 'Pictures by label' }).boundingBox();
  await page.mouse.move(x + (10.5 * width) / 40, y + 20);
  await page.mouse.down();
  await page.mouse.move(x + (12.5 * width) / 40, y + 20, { steps: 3 });
  await page.mouse.up();
  await expect.poll(() => names(page)).toEqual(['p30.bmp', 'p31.bmp', 'p32.bmp']);
  await page.getByRole('slider', { name: 'Last label shown' }).press('ArrowRight');
  await expect(button(page, '30 to 33: 4')).toBeVisible();

  await tile(page, 'p30').click();
  await page.keyboard.type('33');
  await expect(button(page, 'Undo adding 40 pictures')).toBeVisible();
  await page.keyboard.press('Escape');
  await page.keyboard.press('l');
  await expect(page.getByRole('menu')).toBeVisible();
  await page.keyboard.type('33');
  await page.keyboard.press('Enter');
  await expect(tile(page, 'p30.bmp, 33')).toBeVisible();
  await expect(selected(page)).toHaveAccessibleName(/^p31/);

  await page.keyboard.press('l');
  await expect(field(page, 'Type a label')).toHaveValue('');
  await page.keyboard.type('333');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('menu')).toHaveText(/^No level fits/);
  await expect(button(page, 'Undo labelling p30.bmp as 33')).toBeAttached();
});

test('the model’s answers sort and filter the gallery', async ({ page }) => {
  await studio.addZip(page, [...shades(8), shade('low/stray.bmp', 2, 99)]);
  await studio.makeSmall(page);
  await studio.trainRun(page);
  await studio.addZip(page, loose(4), 29);
  await button(page, 'Filter and sort').click();
  await field(page, 'Sort by').selectOption('Disagreement, largest first');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('listbox').getByRole('option').first()).toHaveAccessibleName(
    'low/stray.bmp, low, the model answers high',
  );
  await field(page, 'Search names and subjects').fill('NEW-');
  await expect.poll(() => names(page)).toEqual(loose(4).map(({ name }) => name));
});
