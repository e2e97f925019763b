import { expect, test } from '@playwright/test';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { allPictures, PICTURE, workbook, zipped } from '../lib/ordinal/dataset/testing/files';
import { openBlank } from '../scripts/testing/harness';

const SDK = '/sdk/rung.js';

test.beforeEach(({ page }) => openBlank(page));

test('a picked folder keeps its paths, and a zip’s pictures outlive the worker that unpacked them', async ({
  page,
}, info) => {
  const large = Buffer.concat([PICTURE, Buffer.alloc(2_000_000, 'padding')]);
  const zip = zipped({ 'labels.xlsx': workbook({ A: [['c.png', 'moderate']] }), 'c.png': large });
  for (const [path, bytes] of Object.entries({ ...allPictures('mild/a.png', 'severe/b.png'), 'more.zip': zip })) {
    mkdirSync(dirname(info.outputPath('set', path)), { recursive: true });
    writeFileSync(info.outputPath('set', path), bytes);
  }
  await page.setContent('<input type="file" webkitdirectory>');
  await page.locator('input').setInputFiles(info.outputPath('set'));
  const result = await page.evaluate(async (sdk) => {
    const { readSamples } = await import(sdk);
    const { samples, problems } = await readSamples(document.querySelector('input')?.files);
    const read = async ({ name, level, image }) => [name, level, (await image.arrayBuffer()).byteLength];
    return { samples: await Promise.all(samples.map(read)), problems };
  }, SDK);
  const samples = [
    ['c.png', 1, large.length],
    ['set/mild/a.png', 0, PICTURE.length],
    ['set/severe/b.png', 2, PICTURE.length],
  ];
  expect(result).toEqual({ samples, problems: [] });
  await expect.poll(() => page.workers().length).toBe(0);
});

test('a refusal keeps its code, and an abort its reason', async ({ page }) => {
  const outcomes = await page.evaluate(
    async ([sdk, bytes]) => {
      const { readSamples, RungError } = await import(sdk);
      const files = () => [new File([Uint8Array.from(bytes)], 'a.png'), new File(['a.png,1'], 'labels.csv')];
      const refusal = await readSamples(files(), { bands: 1000 }).catch((error) => error);
      const stop = new AbortController();
      const reason = await readSamples(files(), { signal: stop.signal, onProgress: () => stop.abort('enough') }).catch(
        (error) => error,
      );
      return [refusal instanceof RungError, refusal.code, reason];
    },
    [SDK, [...PICTURE]] as const,
  );
  expect(outcomes).toEqual([true, 'limit', 'enough']);
});

test('the reader is fetched only when called, and says so if it does not arrive', async ({ page }) => {
  const asked: string[] = [];
  await page.context().route('**/sdk/samples-*', (route) => (asked.push(route.request().url()), route.abort()));
  await page.evaluate(async (sdk) => void (await import(sdk)), SDK);
  expect(asked).toEqual([]);
  const code = await page.evaluate(
    async (sdk) => (await import(sdk)).readSamples([new File(['x'], 'a.png')]).catch((error) => error.code),
    SDK,
  );
  expect(code).toBe('download');
});
