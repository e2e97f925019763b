/** The studio with a large project: `tsx bench/studio.ts DATA [--pictures 10000] [--site out] [--untrained]`. See docs/studio.md. */
import { readFile, writeFile } from 'node:fs/promises';
import { loadavg } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { Page } from '@playwright/test';
import { TextReader, Uint8ArrayReader, Uint8ArrayWriter, ZipReader, ZipWriter } from '@zip.js/zip.js';
import { peakMemory } from './memory';
import { pace } from './studio-meters';
import { waitForText, withStudio } from './studio-page';
import { table } from './table';

const SCROLL_STEPS = 100;
const REOPENINGS = 3;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    pictures: { type: 'string', default: '10000' },
    site: { type: 'string', default: 'out' },
    untrained: { type: 'boolean' },
  },
});
const [data] = positionals;
const count = Number(values.pictures);
if (!data || !(count >= 2)) throw new Error('Give the folder that holds fairface/, and two or more --pictures.');

/** The first rows of FairFace's training set, as one zip. */
async function gather(): Promise<Uint8Array> {
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, level: 0 });
  const rows: string[] = [];
  for (let part = 0; rows.length < count; part++) {
    const bytes = new Uint8Array(await readFile(join(data, 'fairface', `train-${part}.zip`)));
    const entries = await new ZipReader(new Uint8ArrayReader(bytes), { useWebWorkers: false }).getEntries();
    const files = new Map(entries.flatMap((entry) => (entry.directory ? [] : [[entry.filename, entry] as const])));
    const read = async (name: string): Promise<Uint8Array> =>
      new Uint8Array((await files.get(name)?.arrayBuffer()) ?? []);
    const lines = new TextDecoder()
      .decode(await read('labels.csv'))
      .trim()
      .split(/\r?\n/);
    for (const line of lines.slice(1, 1 + count - rows.length)) {
      const [name, label] = line.split(',');
      await zip.add(name, new Uint8ArrayReader(await read(name)));
      rows.push(`${name},${label}`);
    }
  }
  await zip.add('labels.csv', new TextReader(['file,label', ...rows].join('\n')));
  return zip.close();
}

/** From the top to the bottom, a jump a frame, so that every frame shows rows that are new. */
function scroll(page: Page): Promise<void> {
  return page.evaluate(`(async () => {
    const gallery = document.querySelector('[role=listbox]');
    for (let step = 1; step <= ${SCROLL_STEPS}; step++) {
      gallery.scrollTop = (step * gallery.scrollHeight) / ${SCROLL_STEPS};
      await new Promise((done) => requestAnimationFrame(() => setTimeout(done, 16)));
    }
  })()`);
}

/** Long enough that each step's work, saving included, is a task of its own. */
const pause = (page: Page): Promise<void> => page.waitForTimeout(150);

/** Each level's chip, a search as it is typed, each order, and each filter. */
async function filter(page: Page): Promise<void> {
  const chips = await page.evaluate<number>(`document.querySelectorAll('[role=toolbar] button').length`);
  for (let chip = chips - 1; chip >= 0; chip--) {
    await page.evaluate(`document.querySelectorAll('[role=toolbar] button')[${chip}].click()`);
    await pause(page);
  }
  await page.evaluate(`document.querySelector('[type=search]').focus()`);
  for (const key of ['1', '2', 'Backspace', 'Backspace', 'Tab', 'Enter']) {
    await page.keyboard.press(key);
    await pause(page);
  }
  await page.evaluate(`(async () => {
    for (const select of document.querySelectorAll('[role=dialog] select:enabled')) {
      for (const option of [...select.querySelectorAll(':enabled')].reverse()) {
        select.value = option.value;
        select.dispatchEvent(new Event('change', { bubbles: true }));
        await new Promise((done) => setTimeout(done, 150));
      }
    }
  })()`);
  await page.keyboard.press('Escape');
}

/** Presses `select`, then each of the level keys, and takes every step back. */
async function label(page: Page, select: string, levels: string): Promise<void> {
  await page.evaluate(`document.querySelector('[role=listbox]').focus()`);
  for (const key of [select, ...levels, ...[...levels].map(() => 'Control+z')]) {
    await page.keyboard.press(key);
    await pause(page);
  }
  await waitForText(page, '[data-testid=save-state]', 'Saved');
  await waitForText(page, 'main', 'Undo adding');
}

/** Notes the time since navigation began at which the gallery first shows a decoded thumbnail. */
const WATCH_OPENING = `globalThis.opened = new Promise((done) => document.addEventListener('load', ({ target }) => {
  if (target.closest?.('[role=listbox]')) done(performance.now());
}, true))`;

await withStudio(values.site, async ({ page, url, scratch, machine }) => {
  await writeFile(join(scratch, 'pictures.zip'), await gather());
  await page.addInitScript(WATCH_OPENING);
  await page.goto(`${url}train/`);
  await page.getByRole('link', { name: 'Settings' }).click();
  await page.getByRole('radio', { name: 'Quick' }).check();
  const train = await page.getByRole('button', { name: 'Train' }).elementHandle();

  const title = `${count} pictures, ${machine}`;
  const row = table(title, ['', 'seconds', 'longest task, ms', 'its processor time at most, ms', 'peak MB', 'load']);
  const measure = async (name: string, work: () => Promise<unknown>): Promise<void> => {
    const { seconds, longestTask, longestWork } = await pace(page, work);
    const memory = (await peakMemory(page)).tab.toFixed(0);
    row(name, seconds.toFixed(1), longestTask.toFixed(0), longestWork.toFixed(0), memory, loadavg()[0].toFixed(1));
  };
  await measure('import', async () => {
    await page.locator('input[type=file]').first().setInputFiles(join(scratch, 'pictures.zip'));
    await waitForText(page, '[data-testid=save-state]', `${count.toLocaleString('en')} pictures · Saved`);
  });
  await measure('scroll', () => scroll(page));
  if (!values.untrained)
    await measure('train', async () => {
      await train?.click();
      await waitForText(page, '#understand', 'run 1');
      await waitForText(page, '[data-testid=save-state]', 'Saved');
    });
  await page.evaluate(`location.hash = 'pictures'`);
  await waitForText(page, '[role=listbox]', '.');
  await measure('filter and sort', () => filter(page));
  await measure('label one', () => label(page, 'Home', '234'.repeat(10)));
  await measure('label all', () => label(page, 'Control+a', '1'));

  const times: string[] = [];
  while (times.length < REOPENINGS) {
    await page.goto('about:blank');
    await page.goto(`${url}train/`);
    times.push(((await page.evaluate<number>('opened')) / 1000).toFixed(2));
  }
  console.log(`\nReopened to the first thumbnail in ${times.join(', ')} s, at a load of ${loadavg()[0].toFixed(1)}.`);
});
