/**
 * The fixtures are what the studio of commit ec8b567 stored and backed up, after it had trained on twelve shades. Its
 * model is left out, since most of its weights are not ours. The age model stands in for it.
 */
import { readFileSync } from 'node:fs';
import { expect, test, type Page } from '@playwright/test';
import { unzipSync } from 'fflate';
import * as studio from './support/studio';

const { button, field, text } = studio;
const MODEL = readFileSync('public/models/age.rung');
const DATABASE = JSON.parse(readFileSync('e2e/fixtures/database-v1.json', 'utf8'));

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

test('a database of the first release opens whole, and takes what is new', async ({ page }) => {
  await page.goto('/manifest.webmanifest');
  await page.evaluate(async ({ name, version, stores }) => {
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
  }, DATABASE);
  await studio.openStudio(page);
  await expectWhole(page);
});

test('so does its backup', async ({ page }) => {
  const entries = Object.entries(unzipSync(readFileSync('e2e/fixtures/studio-v1.rungproj')));
  const files = entries.map(([name, bytes]) => ({ name, buffer: name.endsWith('.rung') ? MODEL : Buffer.from(bytes) }));
  await studio.openStudio(page);
  await field(page, 'Add pictures').setInputFiles(await studio.zip(files, 'first.rungproj'));
  await expectWhole(page);
});
