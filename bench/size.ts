/** What a first visit downloads, from a host that gzips and lets nothing be cached. Run it after `npm run build`. */
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { gzipSync } from 'node:zlib';
import { chromium, type Page } from '@playwright/test';
import { openBlank } from '../scripts/testing/harness';
import { withoutGpu } from '../scripts/testing/no-gpu';
import { photo } from '../scripts/testing/photos';
import { trainShades } from '../scripts/testing/shades';
import { siteZip, unzip } from '../scripts/testing/sites';
import { serve } from '../cli/server';
import { table } from './table';

const { values } = parseArgs({ options: { site: { type: 'string', default: 'out' } } });
const browser = await chromium.launch(withoutGpu());
const row = table('Gzipped bytes on a first visit', ['what', 'measured', 'target']);

/** The gzipped size of every file that the host is asked for until `visit` ends, repeats included. */
async function transferred(folder: string, counted: RegExp, visit: (page: Page) => Promise<void>): Promise<number> {
  const { url, server } = await serve(folder, 0);
  const paths: string[] = [];
  server.on('request', (request) => paths.push(new URL(request.url ?? '', url).pathname.replace(/\/$/, '/index.html')));
  const page = await browser.newPage({ baseURL: url });
  await visit(page);
  const sizes = paths
    .filter((path) => counted.test(path))
    .map((path) => gzipSync(readFileSync(join(folder, path))).length);
  await page.close();
  server.close();
  return sizes.reduce((total, size) => total + size, 0);
}

function report(what: string, bytes: number, target: number): void {
  row(what, `${Math.round(bytes / 1000).toLocaleString('en')} kB`, `${(target / 1000).toLocaleString('en')} kB`);
  if (bytes > target) process.exitCode = 1;
}

const scripts = await transferred(values.site, /^\/_next\/.*\.js$/, async (page) => {
  // The service worker would fetch every other page's scripts too, in the background.
  await page.addInitScript('delete Navigator.prototype.serviceWorker');
  await page.goto('/', { waitUntil: 'networkidle' });
  await page.getByRole('button', { name: 'Start camera' }).click({ trial: true });
});
report("the front page's scripts, lazy ones included, workers aside", scripts, 250_000);

report('sdk/element.js, beside the SDK', gzipSync(readFileSync(join(values.site, 'sdk/element.js'))).length, 100_000);

const app = await serve(values.site, 0);
for (const faces of [false, true]) {
  const maker = await browser.newPage({ baseURL: app.url, serviceWorkers: 'block' });
  const folder = mkdtempSync(join(tmpdir(), 'rung-size-'));
  await openBlank(maker);
  if (!faces) await trainShades(maker, ['dark', 'grey', 'light']);
  await unzip(await siteZip(maker, { title: 'Size' }), folder);
  const picture = await photo(maker, 'oneFace');
  await maker.close();
  const bytes = await transferred(folder, /./, async (page) => {
    await page.goto('/');
    await page.getByLabel('Try a picture').setInputFiles(picture);
    await page.getByText('90% interval').waitFor({ timeout: 120_000 });
  });
  report(`a published ${faces ? 'face' : 'general'} model, to its first prediction`, bytes, 6_000_000);
  rmSync(folder, { recursive: true });
}
app.server.close();
await browser.close();
