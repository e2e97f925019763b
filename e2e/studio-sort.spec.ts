import { expect, test, type Page } from '@playwright/test';
import { unzipSync } from 'fflate';
import { expectAccessible, watchFaults } from '../scripts/testing/page-checks';
import * as studio from './support/studio';

const { button, field, shade, shades, shownPhotos, text, tile } = studio;

test.use(studio.lightBrowser());

async function delivered(page: Page) {
  const { buffer } = await studio.downloaded(page, () => button(page, 'Download zip').click());
  return unzipSync(buffer);
}

test('comparisons give an order, its cuts a model, and that the pictures in folders', async ({ page, baseURL }) => {
  const faults = watchFaults(page, `${baseURL}/`);
  const pictures = Array.from({ length: 24 }, (_, i) => shade(`${i % 3}-${i}.bmp`, i % 3, i));
  await studio.openStudio(page);
  await field(page, 'Add pictures').setInputFiles(pictures);
  await studio.expectSaved(page, 24);
  await studio.makeSmall(page, 'Standard');
  await studio.showView(page, 'Compare');
  const pair = await shownPhotos(page, 2);
  await button(page, 'This one, the left').dblclick();
  await expect(page.getByTestId('compared')).toHaveText('1 pair');
  await page.keyboard.press('Control+z');
  await expect.poll(() => shownPhotos(page, 2)).toEqual(pair);
  const given: string[] = [];
  for (let i = 1; i <= 12; i++) {
    const [left, right] = await shownPhotos(page, 2);
    const sign = Math.sign(Number(left[0]) - Number(right[0]));
    await page.keyboard.press(['ArrowRight', 'ArrowDown', 'ArrowLeft'][sign + 1]);
    await expect(page.getByTestId('compared')).toHaveText(new RegExp(`^${i} `));
    given.push(`${left},${right},${[right, '', left][sign + 1]},`);
  }
  await expect(page.getByRole('img', { name: /^The order so far/ })).toBeVisible({ timeout: test.info().timeout });
  await expectAccessible(page);

  await button(page, 'CSV').click();
  const table = await studio.downloaded(page, () => button(page, 'Download comparisons').click());
  expect(table.buffer.toString().trim().split('\r\n')).toEqual(['left,right,higher,rater', ...given]);
  await page.keyboard.press('Escape');
  const more = pictures.flatMap(({ name }, i) =>
    i % 3 === 0 ? [] : [1, 4].map((back) => `${name},${pictures.at(i - back).name},${name},x`),
  );
  await field(page, 'Add pictures').setInputFiles(
    text('votes.csv', [table.buffer.toString().trim(), ...more].join('\r\n')),
  );
  await expect(page.getByText('12 were here already.')).toBeVisible();
  await studio.expectSaved(page, 24);
  await page.reload();
  await expect(page.getByTestId('compared')).toHaveText('44 pairs');

  await page.getByRole('link', { name: 'Order and cuts' }).click();
  await field(page, 'Number of levels').selectOption('3 levels');
  for (const [i, name] of ['dark', '../grey', 'light'].entries())
    await field(page, `Name of level ${i + 1}`).fill(name);
  const cut = page.getByRole('slider').first();
  await cut.press('ArrowRight');
  await expect(cut).toHaveValue('9');
  await studio.expectSaved(page, 24);
  await page.reload();
  await expect(cut).toHaveValue('9', { timeout: test.info().timeout });
  await expect(field(page, 'Name of level 3')).toHaveValue('light');
  await expectAccessible(page);
  await button(page, 'Equal shares').click();
  await button(page, 'Make levels and train').click();
  await expect(page.getByTestId('model-line')).toContainText(/\d+% of new pairs/, { timeout: test.info().timeout });
  await button(page, 'Sort the project’s 24 pictures').click();
  await button(page, 'Deliver').click();
  const entries = await delivered(page);
  const expected = pictures.map(({ name, buffer }) => [
    `${['dark', '_._grey', 'light'][Number(name[0])]}/${name}`,
    new Uint8Array(buffer),
  ]);
  expect(entries).toEqual(Object.fromEntries(expected));
  await expect(page.getByText('holds 24 pictures')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();

  await studio.showView(page, 'Compare');
  await shownPhotos(page, 2);
  await page.keyboard.press('ArrowDown');
  await studio.showView(page, 'Sort');
  await expect(page.getByText('The levels were cut before the last 1 comparison.')).toBeVisible();
  expect(faults).toEqual([]);
});

test('a folder is corrected in place, delivered with stars, and its corrections join the project', async ({ page }) => {
  await studio.openStudio(page);
  await studio.addZip(page, shades(8));
  await studio.makeSmall(page);
  await studio.trainRun(page);
  await studio.showView(page, 'Sort');
  const sidecar =
    '<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"/><!-- mine --></x:xmpmeta>';
  const files = [
    shade('x/a.bmp', 2, 71),
    shade('y/a.bmp', 2, 71),
    shade('b.bmp', 1, 72),
    shade('c.bmp', 0, 73),
    text('b.bmp.xmp', sidecar),
  ];
  await field(page, 'Grade a folder').setInputFiles(studio.folder(files));
  await tile(page, 'b.bmp').click();
  await expectAccessible(page);
  await page.keyboard.press('1');
  await page.keyboard.press('Control+z');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog').locator('[aria-busy=false]:not([aria-hidden=true]) > img')).toHaveAttribute(
    'alt',
    'photos/b.bmp',
  );
  await page.getByRole('dialog').getByRole('button', { name: 'Correct to high' }).click();
  await page.keyboard.press('Escape');
  await expect(tile(page, 'photos/b.bmp, high, yours')).toBeVisible();
  await field(page, 'Grade files or a zip').setInputFiles(shade('other.bmp', 0, 74));
  await expect(page.getByText('Graded 1 picture')).toBeVisible();
  await expect(button(page, 'Undo')).toBeDisabled();
  await studio.expectSaved(page, 24);
  await page.reload();
  await expect(page.getByText('Your corrections of 1 file are kept')).toBeVisible();
  await expect(field(page, 'Grade a folder')).toBeEnabled();
  await field(page, 'Grade a folder').setInputFiles(studio.folder(files));
  await expect(tile(page, 'photos/b.bmp, high, yours')).toBeVisible();
  await studio.expectSaved(page, 24);
  const csv = await studio.downloaded(page, () => button(page, 'Download CSV').click());
  expect(csv.buffer.toString()).toMatch(
    /,label_by,model_label,problem\r\n.*photos\/b.bmp,high,[^\n]*,person,medium,\r\n/s,
  );

  await button(page, 'Deliver').click();
  await field(page, 'Which').selectOption('A level and better');
  await page.getByRole('checkbox', { name: 'Star ratings' }).check();
  await expectAccessible(page);
  const entries = await delivered(page);
  expect(Object.keys(entries)).toEqual(
    ['a', 'a (2)', 'b'].flatMap((name) => [`high/${name}.bmp`, `high/${name}.bmp.xmp`]),
  );
  expect(Buffer.from(entries['high/b.bmp.xmp']).toString()).toMatch(/Rating="5".*<!-- mine -->/);

  await page.getByRole('checkbox', { name: 'Star ratings' }).uncheck();
  await page.getByRole('checkbox', { name: 'One from each burst' }).check();
  await expect(page.getByText('2 of 4 pictures')).toBeVisible({ timeout: test.info().timeout });
  // The browser's private file system stands in for the folder that a person would choose.
  await page.evaluate(() => (globalThis.showDirectoryPicker = () => navigator.storage.getDirectory()));
  await field(page, 'Which').selectOption('All');
  for (const name of ['sorted', 'sorted (2)']) {
    await button(page, 'Save into a folder').click();
    await expect(page.getByText(`Saved 3 pictures in “Untitled project ${name}”`)).toBeVisible();
  }
  const saved = await page.evaluate(async () => {
    const root = await (await navigator.storage.getDirectory()).getDirectoryHandle('Untitled project sorted');
    const file = await (await (await root.getDirectoryHandle('low')).getFileHandle('c.bmp')).getFile();
    return [...new Uint8Array(await file.arrayBuffer())];
  });
  expect(saved).toEqual([...files[3].buffer]);

  await button(page, 'Close').click();
  await button(page, 'Add 1 to the project').click();
  await studio.expectLevels(page, 'low 8, medium 8, high 9');
  await studio.trainRun(page, 2);
  await expect(page.getByText('Measured on 24 pictures')).toBeVisible();
});

test('on a phone on its side nothing covers the views’ links, and a changed scale ends the sorting', async ({
  page,
}) => {
  await studio.openStudio(page);
  await studio.addZip(page, shades(8));
  await studio.makeSmall(page);
  await studio.trainRun(page);
  await page.setViewportSize({ width: 844, height: 390 });
  await studio.showView(page, 'Sort');
  await button(page, 'Sort the project’s 24 pictures').click();
  await page.getByRole('listbox').getByRole('option').first().click();
  await expect(button(page, 'Correct to low')).toBeInViewport({ ratio: 1 });
  await expect(button(page, /^Undo/)).toBeInViewport({ ratio: 1 });
  await studio.showView(page, 'Compare');
  await expect(button(page, /^About the same/)).toBeInViewport({ ratio: 1 });

  await page.setViewportSize({ width: 1440, height: 900 });
  await studio.showView(page, 'Pictures');
  await button(page, 'Edit the scale').click();
  await button(page, /^Reverse/).click();
  await page.keyboard.press('Escape');
  await studio.showView(page, 'Sort');
  await expect(button(page, 'Sort the project’s 24 pictures')).toBeDisabled();
  await expect(button(page, 'Deliver')).toBeHidden();
});

test('the view never changes what is delivered, and a person’s stars stay', async ({ page }) => {
  await studio.openStudio(page);
  await studio.addZip(page, shades(8));
  await studio.makeSmall(page);
  await studio.trainRun(page);
  await studio.showView(page, 'Sort');
  const own =
    '<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmp:Rating="2"/></rdf:RDF></x:xmpmeta>';
  const files = [shade('dark.bmp', 0, 71), shade('grey.bmp', 1, 72), shade('light.bmp', 2, 73), text('grey.xmp', own)];
  async function bestTwo(best?: string) {
    await field(page, 'Grade files or a zip').setInputFiles(files);
    await field(page, 'Sort by').selectOption('Lowest first');
    await button(page, 'Deliver').click();
    if (best) await field(page, 'The best level is').selectOption({ label: best });
    await field(page, 'Which').selectOption('The best few');
    await field(page, 'How many').fill('2');
    await page.getByRole('checkbox', { name: 'Star ratings' }).check();
    const sidecars = Object.entries(await delivered(page)).filter(([name]) => name.endsWith('.xmp'));
    await expect(page.getByText('1 picture keeps a rating that Rung did not write')).toBeVisible();
    await studio.expectSaved(page, 24);
    await page.reload();
    await expect(field(page, 'Grade a folder')).toBeEnabled();
    return sidecars.map(([name, bytes]) => `${name} ${/xmp:Rating="(.)/.exec(Buffer.from(bytes).toString())[1]}`);
  }
  expect(await bestTwo()).toEqual(['high/light.bmp.xmp 5', 'medium/grey.bmp.xmp 2']);
  for (const best of ['low', undefined])
    expect(await bestTwo(best)).toEqual(['low/dark.bmp.xmp 5', 'medium/grey.bmp.xmp 2']);
});
