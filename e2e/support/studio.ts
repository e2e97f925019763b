import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test, type Page } from '@playwright/test';
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import { seeded } from '../../lib/ordinal/math/random';
import { withoutGpu } from './browser';

/** A browser that spends its time on the studio's work, and little on painting it. */
export function lightBrowser(...flags: string[]) {
  return { launchOptions: withoutGpu(flags), contextOptions: { reducedMotion: 'reduce' as const } };
}

export interface Upload {
  name: string;
  mimeType: string;
  buffer: Buffer;
}

const SIDE = 32;

/** A BMP of noise around one shade, from 0 for dark to 2 for light. Each seed gives other bytes. */
export function shade(name: string, level: number, seed: number, tint = [1, 1, 1]): Upload {
  const random = seeded(seed);
  const buffer = Buffer.alloc(54 + 3 * SIDE * SIDE);
  buffer.write('BM');
  [buffer.length, 0, 54, 40, SIDE, SIDE, (24 << 16) | 1].forEach((value, i) => buffer.writeUInt32LE(value, 2 + 4 * i));
  const grey = 35 + 80 * level + 16 * random();
  for (let at = 54; at < buffer.length; at++) buffer[at] = (grey + 12 * random()) * tint[at % 3];
  return { name, mimeType: 'image/bmp', buffer };
}

export function text(name: string, content: string): Upload {
  return { name, mimeType: 'text/plain', buffer: Buffer.from(content) };
}

/** A folder for each level, with pictures numbered from `first`. */
export function shades(each: number, labels = ['low', 'medium', 'high'], first = 0) {
  return labels.flatMap((label, level) =>
    Array.from({ length: each }, (_, i) =>
      shade(`${label}/${label}-${first + i}.bmp`, level, 1000 * level + first + i),
    ),
  );
}

export async function zip(files: Upload[], name = 'pictures.zip'): Promise<Upload> {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, level: 0 });
  for (const file of files) await writer.add(file.name, new Uint8ArrayReader(new Uint8Array(file.buffer)));
  return { name, mimeType: 'application/zip', buffer: Buffer.from(await writer.close()) };
}

/** Writes the files to disk, since a folder input takes only a real folder. */
export function folder(files: Upload[], name = 'photos') {
  const root = test.info().outputPath(name);
  for (const file of files) {
    mkdirSync(dirname(join(root, file.name)), { recursive: true });
    writeFileSync(join(root, file.name), file.buffer);
  }
  return root;
}

export const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
export const field = (page: Page, name: string) => page.getByLabel(name, { exact: true });
export const filters = (page: Page) => page.getByRole('toolbar', { name: 'Levels' }).getByRole('button');
export const tile = (page: Page, name: string) => page.getByRole('listbox').getByRole('option', { name });

export async function openStudio(page: Page) {
  await page.goto('/train/');
  await expect(field(page, 'Project name')).toBeVisible();
}

export async function showView(
  page: Page,
  name: 'Pictures' | 'Boxes' | 'Rate' | 'Compare' | 'Results' | 'Sort' | 'Settings' | 'Model',
) {
  const link = page.getByRole('navigation', { name: 'Views' }).getByRole('link', { name });
  await link.click();
  await expect(link).toHaveAttribute('aria-current', 'page');
}

export async function showResults(page: Page, tab: string) {
  await showView(page, 'Results');
  await page.getByRole('tab', { name: tab }).click();
}

export async function expectSaved(page: Page, count: number) {
  await expect(page.getByTestId('save-state')).toHaveText(new RegExp(`^${count} pictures? · Saved`));
}

/** The levels and their counts, as `low 4, high 2`. Other filters are named only when they hold something. */
export async function expectLevels(page: Page, expected: string) {
  const read = async () =>
    (await filters(page).evaluateAll((all) => all.map((each) => each.ariaLabel ?? '')))
      .filter((name) => !/^(All: |Unlabelled: 0$)/.test(name))
      .map((name) => name.replace(/: (\d+)$/, ' $1'))
      .join(', ');
  await expect.poll(read).toBe(expected);
}

export async function addZip(page: Page, files: Upload[], total = files.length) {
  await page.getByLabel('Add pictures').setInputFiles(await zip(files));
  await expectSaved(page, total);
}

export async function choose(page: Page, menu: string | RegExp, item: string) {
  await button(page, menu).click();
  await page.getByRole('menuitem', { name: item }).click();
}

/** Leaves the settings open. */
export async function makeSmall(page: Page, effort = 'Quick') {
  await showView(page, 'Settings');
  await page.getByRole('radio', { name: effort }).check();
  await field(page, 'Input size').selectOption('64');
}

/** Opens the results. */
export async function expectRun(page: Page, number: number) {
  await showView(page, 'Results');
  await expect(page.getByRole('heading', { name: `How good is run ${number}?` })).toBeVisible({
    timeout: test.info().timeout,
  });
  await expect(button(page, 'Download model')).toBeEnabled();
}

export async function trainRun(page: Page, number = 1) {
  await button(page, 'Train').click();
  await expectRun(page, number);
}

/** The file names of the tiles in view. */
export function tileNames(page: Page) {
  const tiles = page.getByRole('listbox').getByRole('option');
  return tiles.evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel?.split(', ')[0]));
}

/** The names of the large pictures on show, once there are `count`. */
export async function shownPhotos(page: Page, count = 1) {
  const photos = page.locator('main [aria-busy=false]:not([aria-hidden=true]) > img');
  await expect(photos).toHaveCount(count);
  return photos.evaluateAll((all) => all.map((each) => each.getAttribute('alt') ?? ''));
}

/** Presses a key for the picture in Rate, and gives that picture's name. */
export async function rateShown(page: Page, key: string | ((name: string) => string)) {
  const [name] = await shownPhotos(page);
  await page.keyboard.press(typeof key === 'string' ? key : key(name));
  await expect(page.getByRole('img', { name, exact: true })).toBeHidden();
  return name;
}

export async function downloaded(page: Page, action: () => Promise<unknown>): Promise<Upload> {
  const [download] = await Promise.all([page.waitForEvent('download'), action()]);
  const buffer = readFileSync(await download.path());
  return { name: download.suggestedFilename(), mimeType: 'application/octet-stream', buffer };
}
