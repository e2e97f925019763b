import type { Page } from '@playwright/test';
import { build } from 'esbuild';

/** Opens an empty page of the site, with no app and no policy of its own. */
export async function openBlank(page: Page) {
  await page.route('**/blank.html', (route) => route.fulfill({ contentType: 'text/html', body: '<!doctype html>' }));
  await page.goto('/blank.html');
}

const bundles = new Map<string, string>();

async function bundle(entry: string) {
  const { outputFiles } = await build({ entryPoints: [entry], bundle: true, format: 'esm', write: false });
  return outputFiles[0].text;
}

/** Bundles a module into an empty page, where `page.evaluate` finds its exports as the global `harness`. */
export async function openHarness(page: Page, entry: string) {
  const body = bundles.get(entry) ?? (await bundle(entry));
  bundles.set(entry, body);
  await page.route('**/sdk/harness.js', (route) => route.fulfill({ contentType: 'text/javascript', body }));
  await openBlank(page);
  await page.evaluate(`import('/sdk/harness.js').then((module) => { globalThis.harness = module; })`);
}
