import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { Uint8ArrayReader, ZipReader } from '@zip.js/zip.js';

/** A Python with the packages of recipes/age/requirements-dev.txt. `.ci/run` sets it; `npm test` needs none. */
export const PYTHON = process.env.RUNG_PYTHON;

export async function unzip(bytes: Uint8Array) {
  const files = new Map<string, Buffer>();
  for (const entry of await new ZipReader(new Uint8ArrayReader(bytes)).getEntries()) {
    if (!entry.directory) files.set(entry.filename, Buffer.from(await entry.arrayBuffer()));
  }
  return files;
}

/** Exports the page's global `model` into a folder, which the page then finds under `/exported/`. */
export async function exportTo(page: Page, format: string, folder: string) {
  const zip = await page.evaluate(
    async (name) => harness.toBase64(await harness.rung.exportModel(model, name)),
    format,
  );
  mkdirSync(folder, { recursive: true });
  for (const [name, bytes] of await unzip(Buffer.from(zip, 'base64'))) writeFileSync(join(folder, name), bytes);
  await page.route('**/exported/*', (route) =>
    route.fulfill({ path: join(folder, route.request().url().split('/').pop()) }),
  );
}
