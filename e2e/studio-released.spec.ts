/**
 * The fixtures are what the studio stored and backed up, after it had trained on twelve shades: at commit ec8b567, and
 * at 612696a with two raters, a settlement, comparisons and a test set. Their models are left out, since most of the
 * weights are not ours. The age model stands in for them.
 */
import { readFileSync } from 'node:fs';
import { expect, test, type Page } from '@playwright/test';
import { unzipSync } from 'fflate';
import * as studio from './support/studio';

const { button, field, text } = studio;
const MODEL = readFileSync('public/models/age.rung');

test.use(studio.lightBrowser());

async function expectWhole(page: Page) {
  await expect(field(page, 'Project name')).toHaveValue('First release');
  await studio.expectLevels(page, '10 4, 20 4, 30 4');
  await expect(studio.tile(page, '10-0.bmp, 10, subject tree 0').locator('img')).toHaveJSProperty('naturalWidth', 32);
  await studio.expectRun(page, 1);
  await studio.showResults(page, 'Plot');
  await expect(page.getByRole('img', { name: /against the label, for 12 pictures/ })).toBeVisible();

  const sites = studio.shades(4, ['10', '20', '30']).map(({ name }, i) => `${name},${name.slice(0, 2)},${i % 2}`);
  await field(page, 'Add pictures').setInputFiles(text('sites.csv', ['file,label,camera', ...sites].join('\n')));
  await expect(page.getByText(/^Applied: sites.csv/)).toBeVisible();
  await studio.showResults(page, 'Groups');
  await expect(page.getByRole('table', { name: 'Error by group' }).getByRole('rowheader')).toHaveText(['0', '1']);
  await button(page, 'Report').click();
  const { buffer } = await studio.downloaded(page, () => button(page, 'Download report').click());
  expect(buffer.toString()).toContain('Measured on 12 pictures');
  await studio.trainRun(page, 2);
}

async function expectRaters(page: Page) {
  await expect(field(page, 'Project name')).toHaveValue('Two raters');
  await studio.expectLevels(page, '10 4, 20 5, 30 5, Test set 2');
  await studio.expectRun(page, 1);
  await expect(page.getByText('No label has changed since this run')).toBeVisible();
  await studio.showResults(page, 'Raters');
  await expect(page.getByText('1 disputed picture, and 1 settled')).toBeVisible();
  await expect(page.getByRole('table', { name: 'Raters' }).getByRole('row')).toHaveText([
    /Rater/,
    /^Ann12120\.50/,
    /^Bob12120\.50/,
    /^No name20/,
    /^The model–120\.58/,
  ]);
  await studio.showResults(page, 'Test set');
  await expect(page.getByText('Measured on 2 test pictures')).toBeVisible();
  await studio.showView(page, 'Compare');
  await expect(page.getByTestId('compared')).toHaveText('2 pairs');
  await studio.trainRun(page, 2);
}

async function fillDatabase(page: Page, fixture: string) {
  await page.goto('/manifest.webmanifest');
  await page.evaluate(
    async ({ name, version, stores }) => {
      const model = await (await fetch('/models/age.rung')).blob();
      const revive = (_, value) => {
        if (value?.omitted) return model;
        if (value?.base64 === undefined) return value;
        const bytes = Uint8Array.from(atob(value.base64), (c) => c.charCodeAt(0));
        return value.type === undefined ? bytes.buffer : new Blob([bytes], { type: value.type });
      };
      const request = indexedDB.open(name, version);
      request.onupgradeneeded = () => {
        for (const { name, keyPath, indexes, rows } of stores) {
          const store = request.result.createObjectStore(name, { keyPath });
          for (const index of indexes) store.createIndex(index.name, index.keyPath);
          for (const row of JSON.parse(JSON.stringify(rows), revive)) store.put(row);
        }
      };
      await new Promise((resolve) => (request.onsuccess = resolve));
      request.result.close();
    },
    JSON.parse(readFileSync(`e2e/fixtures/${fixture}.json`, 'utf8')),
  );
}

for (const [commit, database, backup, check] of [
  ['ec8b567', 'database-v1', 'studio-v1', expectWhole],
  ['612696a', 'database-v1-raters', 'studio-v5', expectRaters],
] as const) {
  test(`a database of ${commit} opens whole, and takes what is new`, async ({ page }) => {
    await fillDatabase(page, database);
    await studio.openStudio(page);
    await check(page);
  });

  test(`so does a backup of ${commit}`, async ({ page }) => {
    const entries = Object.entries(unzipSync(readFileSync(`e2e/fixtures/${backup}.rungproj`)));
    const files = entries.map(([name, bytes]) => ({
      name,
      buffer: name.endsWith('.rung') ? MODEL : Buffer.from(bytes),
    }));
    await studio.openStudio(page);
    await field(page, 'Add pictures').setInputFiles(await studio.zip(files, 'first.rungproj'));
    await check(page);
  });
}

test('an upgrade that fails hides no project, and is tried again', async ({ page }) => {
  await fillDatabase(page, 'database-v1-raters');
  await page.addInitScript(() => {
    if (sessionStorage.hasRoom) return;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
  });
  await page.goto('/train/');
  await expect(page.getByText('Your projects are safe')).toBeVisible();
  await page.evaluate(() => (sessionStorage.hasRoom = true));
  await button(page, 'Reload').click();
  await studio.expectSaved(page, 14);
});
