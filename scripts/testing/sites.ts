import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Page } from '@playwright/test';
import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader } from '@zip.js/zip.js';

/** The site of the model that `trainShades` left in the page, or else of the age model. */
export async function siteZip(page: Page, text: { title: string; description?: string }) {
  const zip = await page.evaluate(async (text) => {
    const { exportSite, loadModel } = await import(`${location.origin}/sdk/rung.js`);
    const reader = new FileReader();
    reader.readAsDataURL(await exportSite(Reflect.get(globalThis, 'shades') ?? (await loadModel('age')), text));
    return new Promise<string>((resolve) => (reader.onload = () => resolve(String(reader.result).split(',')[1])));
  }, text);
  return new Uint8Array(Buffer.from(zip, 'base64'));
}

/** Gives the names of the files. */
export async function unzip(zip: Uint8Array, folder: string) {
  const entries = await new ZipReader(new Uint8ArrayReader(zip), { useWebWorkers: false }).getEntries();
  for (const entry of entries) {
    if (entry.directory) continue;
    mkdirSync(dirname(join(folder, entry.filename)), { recursive: true });
    writeFileSync(join(folder, entry.filename), await entry.getData(new Uint8ArrayWriter()));
  }
  return entries.map(({ filename }) => filename);
}
