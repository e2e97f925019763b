import { expect, test, type Page } from '@playwright/test';
import { seeded } from '../lib/ordinal/math/random';
import * as studio from './support/studio';

const { button, field, shades } = studio;

test.use(studio.lightBrowser());

/** The nth write to IndexedDB, the first write to a table, or a share of the run. */
type Moment = { write: number } | { table: string } | { progress: number };

/** Freezes the page at the moment, so that nothing more happens on it, and says what it was showing. */
function setTrap(moment: Moment) {
  const freeze = () => {
    console.log(`frozen at ${document.querySelector('[data-testid=save-state]')?.textContent}`);
    for (;;);
  };
  let writes = 0;
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (...parameters) {
    const request = put.apply(this, parameters);
    if ('write' in moment ? ++writes === moment.write : 'table' in moment && this.name === moment.table) freeze();
    return request;
  };
  new MutationObserver(() => {
    const bar = document.querySelector('[aria-label=Results] [aria-valuenow]');
    if ('progress' in moment && Number(bar?.ariaValueNow) >= moment.progress) freeze();
  }).observe(document, { subtree: true, attributeFilter: ['aria-valuenow'] });
}

/** Kills the tab's process at the moment, and opens the studio in a new tab. */
async function kill(page: Page, moment: Moment, action: () => Promise<unknown>, address = '/train/') {
  const devtools = await page.context().newCDPSession(page);
  const frozen = page.waitForEvent('console', {
    predicate: (line) => line.text().startsWith('frozen'),
    timeout: test.info().timeout,
  });
  await page.evaluate(setTrap, moment);
  action().catch(() => undefined);
  const shown = Number(/\d+/.exec((await frozen).text()));
  devtools.send('Page.crash').catch(() => undefined);
  await page.waitForEvent('crash');
  await page.close();
  const next = await page.context().newPage();
  await next.goto(address);
  await expect(field(next, 'Project name')).toBeVisible();
  return { next, shown };
}

/** Gives the number of pictures, having checked that each has its file's very bytes and its thumbnail. */
async function countWhole(page: Page) {
  const { count, broken } = await page.evaluate(async () => {
    const result = <T>(request: IDBRequest<T>) =>
      new Promise<T>((done) => (request.onsuccess = () => done(request.result)));
    const db = await result(indexedDB.open('rung-projects'));
    const [pictures, files, thumbnails] = await Promise.all(
      ['items', 'files', 'thumbnails'].map((table) => result(db.transaction(table).objectStore(table).getAll())),
    );
    const whole = new Set<string>();
    for (const { blob } of files) {
      const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', await blob.arrayBuffer()));
      whole.add(Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join(''));
    }
    const broken = pictures.filter(({ hash }) => !whole.has(hash) || !thumbnails.some((each) => each.hash === hash));
    return { count: pictures.length, broken };
  });
  expect(broken).toEqual([]);
  await studio.expectSaved(page, count);
  return count;
}

test('a tab killed at 12 moments of importing and saving opens whole', async ({ page }) => {
  const random = seeded(7);
  await studio.openStudio(page);
  await studio.addZip(page, shades(1));
  for (let round = 0; round < 8; round++) {
    const pictures = await studio.zip(shades(3, undefined, 1 + 3 * round));
    // Nine pictures are 28 writes.
    const moment = { write: 1 + Math.floor(28 * random()) };
    const { next, shown } = await kill(page, moment, () => field(page, 'Add pictures').setInputFiles(pictures));
    page = next;
    expect(await countWhole(page)).toBeGreaterThanOrEqual(shown);
    await field(page, 'Add pictures').setInputFiles(pictures);
    await studio.expectSaved(page, 12 + 9 * round);
  }

  for (let round = 0; round < 4; round++) {
    await field(page, 'Project name').fill(`Round ${round}`);
    await button(page, 'Select all').click();
    await studio.expectSaved(page, 75);
    const moment = { write: 1 + Math.floor(76 * random()) };
    ({ next: page } = await kill(page, moment, () => button(page, 'Label as high').click()));
    await expect(field(page, 'Project name')).toHaveValue(`Round ${round}`);
    await studio.expectLevels(page, 'low 25, medium 25, high 25');
  }
});

test('a run killed at 8 moments of training and saving goes on, asks from the second crash on, and ends once', async ({
  page,
}) => {
  const random = seeded(8);
  await studio.openStudio(page);
  await studio.addZip(page, shades(10));
  await studio.makeSmall(page, 'Standard');
  const shares = Array.from({ length: 6 }, () => 0.9 * random()).sort();
  const moments = [...shares.map((progress) => ({ progress })), { table: 'models' }, { table: 'projects' }];
  for (const [index, moment] of moments.entries()) {
    const goOn = async () => index !== 1 && button(page, index === 0 ? 'Train' : 'Go on').click();
    ({ next: page } = await kill(page, moment, goOn, '/train/#results'));
    await expect(page.getByText(index === 0 ? 'This run was cut off, and goes on' : 'keeps crashing')).toBeVisible();
  }
  await button(page, 'Go on').click();
  await studio.expectRun(page, 1);
  expect(await countWhole(page)).toBe(30);
  await page.reload();
  await expect(button(page, 'Train')).toBeEnabled();
  await page.getByRole('tab', { name: 'Runs' }).click();
  await expect(page.getByRole('table', { name: 'Runs' }).locator('tbody tr')).toHaveText([
    /^Run 1.* 0 pictures newly processed/,
  ]);
});

test('Stop after reloads during fine-tuning keeps the quick model, and the run does not come back', async ({
  page,
}) => {
  await studio.openStudio(page);
  await studio.addZip(page, shades(20));
  await studio.makeSmall(page, 'Thorough');
  await button(page, 'Train').click();
  await expect(page.getByText('A quick model is ready')).toBeVisible({ timeout: test.info().timeout });
  await expect(page.getByRole('img', { name: 'The error on held-back pictures' })).toBeVisible();
  await expect(button(page, 'Download model')).toBeDisabled();
  // With no worker for the run, only the stored quick model can be kept.
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message, ...rest) {
      if (message?.path?.[0] !== 'train') postMessage.call(this, message, ...rest);
    };
  });
  for (let turn = 0; turn < 2; turn++) {
    await page.reload();
    await expect(page.getByText(/This run was cut off, and goes on.*A quick model is ready/)).toBeVisible();
  }
  await button(page, 'Stop').click();
  await studio.expectRun(page, 1);
  await studio.expectSaved(page, 60);
  await page.reload();
  await expect(button(page, 'Train')).toBeEnabled();
  await page.getByRole('tab', { name: 'Runs' }).click();
  await expect(page.getByRole('table', { name: 'Runs' })).toContainText('thorough, not fine-tuned');
});

test('an import that is cut off says so, until the same files are added again', async ({ page }) => {
  await studio.openStudio(page);
  const pictures = await studio.zip(shades(50));
  // A hundred pictures are 301 writes.
  ({ next: page } = await kill(page, { write: 320 }, () => field(page, 'Add pictures').setInputFiles(pictures)));
  await expect(page.getByTestId('save-state')).toHaveText(/^\d+ pictures · Import cut off/);
  const count = parseInt(await page.getByTestId('save-state').innerText());
  await expect(page.getByText(`${150 - count} pictures were not reached`)).toBeVisible();
  await field(page, 'Add pictures').setInputFiles(pictures);
  await studio.expectSaved(page, 150);
  await page.reload();
  await studio.expectSaved(page, 150);
});
