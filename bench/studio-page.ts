/** The built studio in a Chromium of its own. */
import { mkdtemp, rm } from 'node:fs/promises';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, type Page } from '@playwright/test';
import { serve } from '../cli/server';
import { findChromium } from '../scripts/chromium';

export interface Studio {
  page: Page;
  url: string;
  /** A folder that is removed at the end. */
  scratch: string;
  machine: string;
}

export async function withStudio(site: string, work: (studio: Studio) => Promise<void>): Promise<void> {
  const scratch = await mkdtemp(join(tmpdir(), 'rung-studio-'));
  const { url, server } = await serve(site, 0);
  // A profile on disk, as a user has: a private one would keep IndexedDB in memory. Without a GPU, training is on WASM.
  const context = await chromium.launchPersistentContext(join(scratch, 'profile'), {
    executablePath: findChromium(),
    args: ['--disable-gpu'],
    viewport: { width: 1440, height: 900 },
    serviceWorkers: 'block',
  });
  try {
    const [page] = context.pages();
    page.setDefaultTimeout(600_000);
    const machine = `Chromium ${context.browser()?.version()}, ${cpus().length} × ${cpus()[0].model}`;
    await work({ page, url, scratch, machine });
  } finally {
    await context.close();
    server.close();
    await rm(scratch, { recursive: true });
  }
}

/** Waits inside the page, since Playwright's own searches would run on the thread that is being measured. */
export async function waitForText(page: Page, selector: string, text: string): Promise<void> {
  const found = `document.querySelector(${JSON.stringify(selector)})?.textContent.includes(${JSON.stringify(text)})`;
  await page.evaluate(
    `new Promise((done) => { const timer = setInterval(() => ${found} && done(clearInterval(timer)), 200); })`,
  );
}
