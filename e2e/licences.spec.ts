import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { openBlank } from '../scripts/testing/harness';
import { test } from './support/host';
import { withoutGpu } from './support/browser';
import { siteZip, unzip } from '../scripts/testing/sites';

/** A line of each text that every form of Rung must carry. */
const EVERYWHERE = [
  'Copyright 2026 the Rung authors',
  'Kärkkäinen and Joo',
  'GNU LESSER GENERAL PUBLIC LICENSE',
  'The GNU General Public License is a free, copyleft license',
  'libde265, Copyright',
  'For XNNPACK software',
  'SIL OPEN FONT LICENSE',
  'Copyright (c) Tailwind Labs',
];

const missing = (text: string, lines: string[]) => lines.filter((line) => !text.includes(line));

test.use({ launchOptions: withoutGpu() });

test('the app links to the licences of all that it bundles', async ({ page }) => {
  await page.goto('/how-it-works/');
  const address = await page.getByRole('link', { name: 'Licences' }).getAttribute('href');
  const text = await (await page.request.get(address)).text();
  const licenceOf = (folder: string, file = 'LICENSE') =>
    readFileSync(join('node_modules', folder, file), 'utf8').trim();
  const bundled = [
    licenceOf('next', 'license.md'),
    ...['zustand', 'd3-scale', 'd3-array', 'papaparse'].map((name) => licenceOf(name)),
    licenceOf('react-image-crop', 'LICENSE.md'),
    'next/dist/compiled/react-dom',
  ];
  expect(missing(text, [...EVERYWHERE, ...bundled])).toEqual([]);
});

test('a published site does too', async ({ page, host }) => {
  const site = await host('/sub-path');
  await openBlank(page);
  await unzip(await siteZip(page, { title: 'Age' }), site.folder);
  await page.goto(site.url);
  await page.getByRole('link', { name: 'Licences' }).click();
  await page.waitForURL(/licences\.txt$/);
  expect(missing(await page.locator('body').innerText(), [...EVERYWHERE, 'react-dom'])).toEqual([]);
});
