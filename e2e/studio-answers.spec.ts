import { expect, test, type Page } from '@playwright/test';
import type { Sharp } from 'sharp';
import { blots } from '../scripts/testing/blots';
import * as studio from './support/studio';

const { button, field, shade, shades } = studio;
const open = studio.showResults;

test.use(studio.lightBrowser());

async function trained(page: Page, files = shades(8)) {
  await studio.openStudio(page);
  await studio.addZip(page, files);
  await studio.makeSmall(page);
  await studio.trainRun(page);
}

/** Holds back the answers of the page's workers after `count` more predictions, until the function it gives is called. */
async function holdPredictions(page: Page, count: number) {
  await page.evaluate((left) => {
    const send = Worker.prototype.postMessage;
    const held = [];
    Worker.prototype.postMessage = function (...message) {
      if (message[0]?.path?.[0] === 'predict' && left-- <= 0) held.push(() => send.apply(this, message));
      else send.apply(this, message);
    };
    globalThis.release = () => {
      Worker.prototype.postMessage = send;
      held.forEach((each) => each());
    };
  }, count);
  return () => page.evaluate(() => globalThis.release());
}

test('a scale of numbers is shown in its own numbers, never in scores from 0', async ({ page }) => {
  await trained(page, shades(8, ['11', '12', '13']));
  await page.getByLabel('Try a picture').setInputFiles(shade('light.bmp', 2, 77));
  const prediction = page.getByRole('status', { name: 'Prediction' });
  await expect(prediction).toContainText(/^13.*Estimate 1[23](\.\d)? $/);
  const line = page.getByRole('img', { name: /^Number line\. The marker is at 1[23]/ });
  await studio.showView(page, 'Sort');
  await field(page, 'Grade files or a zip').setInputFiles(shade('dark.bmp', 0, 5));
  await studio.tile(page, 'dark.bmp').click();
  const grades = page.getByRole('group', { name: 'The chosen picture' }).locator('p');
  await expect(grades).toContainText('The model says 11');
  const graded = await grades.textContent();
  await open(page, 'Ladder');
  const ladder = page.getByRole('tabpanel');
  await expect(ladder.getByRole('button').first()).toHaveAccessibleName(/^Labelled 11, placed at 11/);
  const texts = await Promise.all([prediction, line, ladder].map((each) => each.textContent()));
  await ladder.getByRole('button').first().click();
  await expect(page.getByRole('dialog')).toContainText('learned from it, answers 11');
  for (const text of [...texts, graded, await page.getByRole('dialog').innerText()])
    expect(text).not.toMatch(/(?<![\d.])[012]\.\d/);
  await page.setViewportSize({ width: 390, height: 844 });
  await expect(button(page, 'Label: 11')).toBeInViewport({ ratio: 1 });
});

test('with a validation split, every view counts the same pictures', async ({ page }) => {
  const into = (split: string, files) => files.map((file) => ({ ...file, name: `${split}/${file.name}` }));
  const [training, validation] = [
    [...shades(8), shade('low/stray.bmp', 2, 98)],
    [...shades(4, undefined, 50), shade('low/odd.bmp', 2, 99)],
  ];
  await trained(page, [...into('train', training), ...into('val', validation)]);
  await expect(page.getByText('Measured on 13 pictures')).toBeVisible();
  await open(page, 'Confusion');
  const cells = await page
    .getByRole('table', { name: 'Confusion matrix' })
    .getByRole('button')
    .evaluateAll((all) => all.map((each) => each.ariaLabel));
  const wrong = cells
    .filter((name) => !/Labelled (\w+), answered \1/.test(name))
    .reduce((total, name) => total + Number(/\d+/.exec(name)), 0);
  await open(page, 'Worst errors');
  const worst = page.getByRole('list', { name: 'Worst errors' });
  await expect(page.getByText(`${wrong} of 13 pictures got another answer`)).toBeVisible();
  await expect(worst.getByRole('listitem')).toHaveCount(wrong);
  await expect(worst).not.toContainText('train/');
  await page.getByRole('checkbox', { name: 'Also search the 25 training pictures' }).check();
  await expect(worst).toContainText('train/low/stray.bmp');
});

test('a changed scale and an opened file do not pass for the project’s model, and costs follow their levels', async ({
  page,
}) => {
  await trained(page, shades(30));
  await open(page, 'Ladder');
  await expect(page.getByText(/This is a sample: \d+ of 90 pictures/)).toBeVisible();
  await studio.showView(page, 'Settings');
  await field(page, 'What matters most?').selectOption('Use my own costs');
  await field(page, 'Cost of answering low for high').fill('7');
  await studio.showView(page, 'Pictures');
  await button(page, 'Edit the scale').click();
  await button(page, 'Reverse').click();
  await button(page, 'Done').click();
  await studio.showView(page, 'Results');
  await expect(page.getByText('The scale has changed since run 1')).toHaveCount(2);
  await studio.showView(page, 'Settings');
  await expect(field(page, 'Cost of answering low for high')).toHaveValue('7');
  await expect(field(page, 'Cost of answering high for low')).toHaveValue('2');

  const model = await studio.downloaded(page, () => button(page, 'Download model').click());
  await expect(field(page, 'Open a model')).not.toHaveAttribute('accept');
  await field(page, 'Open a model').setInputFiles({ ...model, name: 'theirs.rung' });
  await expect(page.getByText('theirs.rung is a file that you opened, and no run of this project')).toBeVisible();
  expect((await studio.downloaded(page, () => button(page, 'Download model').click())).name).toBe('theirs.rung');
  await open(page, 'Runs');
  await expect(page.getByRole('table', { name: 'Runs' })).not.toContainText('In use');
  await button(page, 'Use run 1').click();
  await expect(page.getByTestId('model-line')).toContainText('Using run 1.');

  await button(page, 'Delete run 1').click();
  await button(page, 'Delete the run').click();
  await studio.trainRun(page, 2);
  await expect(page.getByText('The scale has changed')).toHaveCount(0);
});

test('stopped work says that it is partial, and Train wipes neither the grades nor the site’s title', async ({
  page,
}) => {
  const loose = [0, 1, 2, 0, 1].map((level, i) => shade(`new-${i}.bmp`, level, 300 + i));
  await trained(page);
  await studio.showView(page, 'Sort');
  const release = await holdPredictions(page, 2);
  await field(page, 'Grade files or a zip').setInputFiles(loose);
  await expect(page.getByText('2 of 5')).toBeVisible();
  await button(page, 'Stop grading').click();
  await release();
  await expect(page.getByText('Graded 2 of 5 pictures')).toBeVisible();
  const csv = await studio.downloaded(page, () => button(page, 'Download CSV').click());
  expect([csv.name, csv.buffer.toString().match(/Not graded/g).length]).toEqual([
    'untitled-project-grades-partial.csv',
    3,
  ]);

  await studio.choose(page, 'More for this model', 'title and description');
  await field(page, 'Site title').fill('Greys');
  await page.keyboard.press('Escape');
  await studio.trainRun(page, 2);
  await studio.showView(page, 'Sort');
  await expect(page.getByText('These grades are from run 1,')).toBeVisible();
  await expect(page.getByRole('listbox').getByRole('option').first()).toHaveAttribute('aria-setsize', '2');
  await button(page, 'Grade them again').first().click();
  await expect(page.getByText('Graded 5 pictures')).toBeVisible();

  await studio.expectSaved(page, 24);
  await page.reload();
  await studio.choose(page, 'More for this model', 'title and description');
  await expect(field(page, 'Site title')).toHaveValue('Greys');
});

test('a run keeps its test scores, which are read with its own settings', async ({ page }) => {
  await studio.openStudio(page);
  await studio.addZip(page, shades(6));
  await studio.showView(page, 'Settings');
  await page.getByRole('radio', { name: 'Quick' }).check();
  await page.getByRole('radio', { name: /^Faces/ }).check();
  const cropped = page.getByRole('checkbox', { name: /crop/i });
  await cropped.check();
  await studio.trainRun(page);
  // Read as whole photos, these would show no face.
  await studio.showView(page, 'Settings');
  await cropped.uncheck();
  await open(page, 'Test set');
  await field(page, 'Add test files').setInputFiles(await studio.zip(shades(2, undefined, 500)));
  await button(page, 'Score 6 test pictures').click();
  await expect(page.getByText('Measured on 6 test pictures')).toBeVisible();
  await studio.expectSaved(page, 24);
  await page.reload();
  await open(page, 'Runs');
  await expect(page.getByRole('table', { name: 'Runs' })).toContainText('6 pictures');
});

test('a run that storage refuses is never called saved, and its checkpoint stays until it is', async ({ page }) => {
  await page.addInitScript(() => {
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (...row) {
      if (this.name === 'models' && !globalThis.roomy) throw new DOMException('Full', 'QuotaExceededError');
      return put.apply(this, row);
    };
  });
  const checkpoints = () =>
    page.evaluate(async () => {
      const { name } = (await indexedDB.databases()).find((each) => each.name.startsWith('rung-workspace'));
      const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const db = await done(indexedDB.open(name));
      return done(db.transaction('checkpoints').objectStore('checkpoints').count()).finally(() => db.close());
    });
  await studio.openStudio(page);
  await studio.addZip(page, shades(8));
  await studio.makeSmall(page, 'Standard');
  await studio.trainRun(page);
  await button(page, 'Close this message').click();
  await field(page, 'Project name').fill('Renamed');
  await page.keyboard.press('Enter');
  await expect(page.getByTestId('save-state')).toHaveText('24 pictures · Run 1 is not saved');
  expect(await checkpoints()).toBe(1);

  await page.evaluate(() => (globalThis.roomy = true));
  await button(page, 'Try to save it again').click();
  await studio.expectSaved(page, 24);
  await expect.poll(checkpoints).toBe(0);
  await page.reload();
  await studio.expectRun(page, 1);
});

test('Safari’s users hear of its seven days, and a browser with no `navigator.storage` works', async ({ page }) => {
  await page.addInitScript(() => {
    Object.defineProperties(Navigator.prototype, {
      vendor: { value: 'Apple Computer, Inc.' },
      storage: { value: undefined },
    });
  });
  await studio.openStudio(page);
  await studio.addZip(page, shades(2));
  await expect(page.getByText('after seven days without a visit')).toBeVisible();
  expect((await studio.downloaded(page, () => button(page, 'Back up to a file').click())).name).toMatch(/\.rungproj$/);
  await button(page, 'Projects').click();
  await expect(page.getByRole('region', { name: 'Storage' })).toContainText('Keep a backup');
  await expect(button(page, 'Ask it to keep them')).toHaveCount(0);
});

test('the example does not say to press Train when it could not be stored', async ({ page }) => {
  await page.addInitScript(() => {
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (...row) {
      if (this.name === 'items') throw new DOMException('Full', 'QuotaExceededError');
      return put.apply(this, row);
    };
  });
  await studio.openStudio(page);
  await button(page, 'Load an example').click();
  await expect(page.getByText('No picture was added')).toBeVisible();
  await expect(page.getByText('Now press Train')).toHaveCount(0);
});

test('a test picture that comes later is left out if it is a turned copy, and a report holds only chosen columns', async ({
  page,
}) => {
  const upload = async (name: string, picture: Sharp) => ({
    name,
    mimeType: 'image/png',
    buffer: await picture.png().toBuffer(),
  });
  const names = Array.from({ length: 18 }, (_, i) => `${i}.png`);
  const pictures = await Promise.all(names.map((name, i) => upload(name, blots(i % 3, i, 96, 96))));
  const rows = names.map((name, i) => `${name},${i % 3},${i < 9 ? 'north' : 'south'},${i % 2 ? 'Ada' : 'Bob'}`);
  await studio.openStudio(page);
  await studio.addZip(page, [...pictures, studio.text('t.csv', ['file,label,site,doctor', ...rows].join('\n'))], 18);
  await studio.makeSmall(page);
  await studio.trainRun(page);
  await open(page, 'Test set');
  const tests = [
    upload('2/copy.png', blots(2, 2, 96, 96).rotate(90)),
    upload('2/a.png', blots(2, 50, 96, 96)),
    upload('1/b.png', blots(1, 51, 96, 96)),
  ];
  await field(page, 'Add test files').setInputFiles(await studio.zip(await Promise.all(tests)));
  await button(page, 'Score 3 test pictures').click();
  await expect(page.getByText('Measured on 2 test pictures')).toBeVisible();
  await expect(page.getByText('1 test picture is not new to this model')).toBeVisible();

  async function report(column?: string) {
    await button(page, 'Report').click();
    if (column) await page.getByRole('checkbox', { name: column }).check();
    const { buffer } = await studio.downloaded(page, () => button(page, 'Download report').click());
    return ['north', 'Ada'].filter((value) => buffer.includes(value));
  }
  expect([await report(), await report('site')]).toEqual([[], ['north']]);
});
