import { expect, test, type Page } from '@playwright/test';
import * as studio from './support/studio';

const { button, expectLevels, field, shades, tile } = studio;
const MENU = 'More for this project';

test.use(studio.lightBrowser());

async function rename(page: Page, name: string) {
  await field(page, 'Project name').fill(name);
  await page.keyboard.press('Enter');
}

async function restore(page: Page, file: studio.Upload) {
  await button(page, 'Projects').click();
  await field(page, 'Restore a backup').setInputFiles(file);
}

test('projects are named, duplicated, deleted, backed up and restored', async ({ page, browser }) => {
  await studio.openStudio(page);
  await studio.addZip(page, shades(3));
  await rename(page, 'Shades / <i>grey');
  await studio.makeSmall(page);
  await studio.trainRun(page);
  await studio.choose(page, MENU, 'Duplicate');
  await expect(field(page, 'Project name')).toHaveValue('Shades / <i>grey copy');
  await page.reload();
  await expect(field(page, 'Project name')).toHaveValue('Shades / <i>grey copy');

  await button(page, 'Projects').click();
  await expect(page.getByRole('region', { name: 'Storage' })).toContainText(/[\d.]+ MB used/);
  await button(page, /^Shades \/ <i>grey (?!copy)/).click();
  await expect(field(page, 'Project name')).toHaveValue('Shades / <i>grey');
  await studio.choose(page, MENU, 'Delete');
  await button(page, 'Delete the project').click();
  await expect(field(page, 'Project name')).toHaveValue('Shades / <i>grey copy');
  const backup = await studio.downloaded(page, () => studio.choose(page, MENU, 'Back up'));
  expect(backup.name).toBe('shades-i-grey-copy.rungproj');

  const elsewhere = await (await browser.newContext()).newPage();
  await studio.openStudio(elsewhere);
  const future = studio.text('project.json', '{"format":"rung-project","version":99}');
  await restore(elsewhere, await studio.zip([future], 'future.rungproj'));
  await expect(elsewhere.getByText('future.rungproj has format version 99')).toBeVisible();
  await button(elsewhere, 'Close this message').click();
  await restore(elsewhere, backup);
  await expectLevels(elsewhere, 'low 3, medium 3, high 3');
  await expect(tile(elsewhere, 'low-0').locator('img')).toHaveJSProperty('naturalWidth', 32);
  await studio.expectRun(elsewhere, 1);
  await elsewhere.getByLabel('Try a picture').setInputFiles(studio.shade('dark.bmp', 0, 77));
  await expect(elsewhere.getByRole('status', { name: 'Prediction' })).toContainText(/^low/);
  await elsewhere.context().close();
});

test('two tabs lose no edit, and share one run', async ({ page, context }) => {
  await studio.openStudio(page);
  await studio.addZip(page, shades(4));
  const other = await context.newPage();
  // Deaf until the run, so that each tab edits without knowing of the other's edit.
  await other.addInitScript(() => {
    const listen = BroadcastChannel.prototype.addEventListener;
    BroadcastChannel.prototype.addEventListener = function (type: string, listener: EventListener) {
      listen.call(this, type, (event: Event) => 'hearing' in window && listener(event));
    };
  });
  await studio.openStudio(other);
  await button(other, 'Edit the scale').click();
  await tile(page, 'low-0').click();
  await page.keyboard.press('2');
  await button(page, 'Edit the scale').click();
  await field(page, 'Name of level 1').fill('dark');
  await button(page, 'Done').click();
  await studio.expectSaved(page, 12);
  await field(other, 'Name of level 3').fill('light');
  await button(other, 'Done').click();
  for (const tab of [page, other]) await expectLevels(tab, 'dark 3, medium 5, light 4');

  await other.evaluate(() => Object.assign(window, { hearing: true }));
  await studio.makeSmall(page);
  // The first tab's run waits for its weights, which never come.
  await context.route('**/models/**', () => undefined);
  await button(page, 'Train').click();
  await expect(other.getByText('This project is training in another tab')).toBeVisible();
  await expect(button(other, 'Train')).toBeDisabled();
  await context.unrouteAll({ behavior: 'ignoreErrors' });
  await page.close();
  await studio.expectRun(other, 1);
});

test('full storage keeps the earlier work, and offers a backup of it', async ({ page, context, baseURL }) => {
  const devtools = await context.newCDPSession(page);
  await devtools.send('Storage.overrideQuotaForOrigin', { origin: `${baseURL}`, quotaSize: 300_000 });
  await studio.openStudio(page);
  await studio.addZip(page, shades(3));
  await studio.makeSmall(page);
  await studio.trainRun(page);
  const alert = page.getByRole('alert').filter({ hasText: 'storage is full' });
  await expect(alert).toContainText('What was saved before is still there');
  const model = await studio.downloaded(page, () => button(page, 'Download model').click());
  expect(model.buffer.length).toBeGreaterThan(300_000);
  await button(page, 'Close this message').click();

  await page.getByLabel('Add pictures').setInputFiles(await studio.zip(shades(60, undefined, 100)));
  await expect(alert).toBeVisible();
  await expect(page.getByText('not reached. Add the same files again')).toBeVisible();
  const backup = await studio.downloaded(page, () => alert.getByRole('button', { name: 'Back up' }).click());
  expect(backup.buffer.includes(shades(3)[0].buffer)).toBe(true);
  await page.reload();
  await expect(tile(page, 'low/low-0.bmp')).toBeVisible();
});

test('without storage the studio says so, and still trains and backs up', async ({ page }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException('Blocked', 'SecurityError');
    };
  });
  await studio.openStudio(page);
  await expect(page.getByText('This browser’s storage is unavailable')).toBeVisible();
  await page.getByLabel('Add pictures').setInputFiles(await studio.zip(shades(3)));
  await expect(page.getByTestId('save-state')).toHaveText('9 pictures · Not saved');
  await studio.makeSmall(page);
  await studio.trainRun(page);
  const backup = await studio.downloaded(page, () => button(page, 'Back up to a file').click());
  expect(backup.buffer.includes(shades(3)[8].buffer)).toBe(true);
});
