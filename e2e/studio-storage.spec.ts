/** Storage that is really full: Chromium's own quota, on a profile on disk. */
import { chromium, expect, test as base, type Page } from '@playwright/test';
import { unzipSync } from 'fflate';
import { seeded } from '../lib/ordinal/math/random';
import * as studio from './support/studio';

const { button, field, shade, shades } = studio;
const MEGABYTE = 2 ** 20;

const test = base.extend({
  page: async ({ baseURL }, use) => {
    const { launchOptions, contextOptions } = studio.lightBrowser();
    const options = { ...launchOptions, ...contextOptions, baseURL, serviceWorkers: 'block' as const };
    const context = await chromium.launchPersistentContext(base.info().outputPath('profile'), options);
    await use(await context.newPage());
    await context.close();
  },
});

async function setQuota(page: Page, quotaSize: number) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Storage.overrideQuotaForOrigin', { origin: base.info().project.use.baseURL, quotaSize });
}

/** Pictures of a megabyte each. A BMP may have anything after its pixels. */
function heavy(count: number, first = 0) {
  return Array.from({ length: count }, (_, i) => {
    const random = seeded(first + i);
    const { buffer, ...picture } = shade(`${first + i}.bmp`, i % 3, first + i);
    return { ...picture, buffer: Buffer.concat([buffer, Buffer.alloc(MEGABYTE).map(() => 256 * random())]) };
  });
}

const full = (page: Page) => page.getByText('storage is full');

test('deleting the project that filled the storage frees room to go on', async ({ page }) => {
  await setQuota(page, 32 * MEGABYTE);
  await studio.openStudio(page);
  await field(page, 'Project name').fill('Heavy');
  await field(page, 'Add pictures').setInputFiles(heavy(28));
  await studio.expectSaved(page, 28);
  await field(page, 'Add pictures').setInputFiles(heavy(20, 100));
  await expect(full(page)).toBeVisible();
  await studio.choose(page, 'More for this project', 'Delete');
  await button(page, 'Delete the project').click();
  await expect(field(page, 'Project name')).toHaveValue('Untitled project');
  await expect(full(page)).toBeHidden();
  await field(page, 'Add pictures').setInputFiles(heavy(20, 200));
  await studio.expectSaved(page, 20);
  await page.reload();
  await studio.expectSaved(page, 20);
});

test('the studio opens where nothing can be written, and stores its project once it can', async ({ page }) => {
  await page.addInitScript(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...parameters) {
      if (!globalThis.hasRoom) throw new DOMException('', 'QuotaExceededError');
      return put.apply(this, parameters);
    };
  });
  await studio.openStudio(page);
  await field(page, 'Add pictures').setInputFiles(await studio.zip(shades(1)));
  await expect(full(page)).toBeVisible();
  await page.evaluate(() => (globalThis.hasRoom = true));
  await studio.addZip(page, shades(1));
  await expect(full(page)).toBeHidden();
  await page.reload();
  await studio.expectLevels(page, 'low 1, medium 1, high 1');
});

test('a backup holds the run that could not be saved', async ({ page }) => {
  await setQuota(page, 3 * MEGABYTE);
  await studio.openStudio(page);
  await studio.addZip(page, shades(4));
  await studio.makeSmall(page);
  await studio.trainRun(page);
  await expect(page.getByTestId('save-state')).toContainText('Run 1 is not saved');
  const backup = await studio.downloaded(page, () => button(page, 'Back up to a file').click());
  expect(Object.keys(unzipSync(backup.buffer)).filter((name) => name.endsWith('.rung'))).toHaveLength(1);

  await setQuota(page, 100 * MEGABYTE);
  await button(page, 'Try to save it again').click();
  await studio.expectSaved(page, 12);
  await expect(full(page)).toBeHidden();
  await field(page, 'Add pictures').setInputFiles(backup);
  await expect(page.getByText('as a new project')).toBeVisible();
  await studio.expectRun(page, 1);
});
