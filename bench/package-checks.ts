/** What bench/package.ts does with each server that it starts. A check throws, or gives what the page answered. */
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { expect as baseExpect, type Browser, type Page } from '@playwright/test';
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import { freePort } from '../scripts/testing/free-port';
import { watchFaults } from '../scripts/testing/page-checks';
import { photo } from '../scripts/testing/photos';
import { shade } from '../scripts/testing/shades';
import { serve } from '../cli/server';

const expect = baseExpect.configure({ timeout: 180_000 });

/** Runs one of a project's installed commands with `--port`, and the check on its page. */
export async function whileServing(
  project: string,
  command: string,
  browser: Browser,
  check: (page: Page) => Promise<string>,
): Promise<string> {
  const port = await freePort();
  const [program, ...words] = command.split(' ');
  const server = spawn(join(project, 'node_modules/.bin', program), [...words, '--port', port], {
    cwd: project,
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: '1' },
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  const page = await browser.newPage();
  try {
    await expect(() => page.goto(`http://localhost:${port}/`, { waitUntil: 'networkidle' })).toPass({
      timeout: 180_000,
    });
    return await check(page);
  } finally {
    await page.close();
    server.kill();
  }
}

export async function useApp(page: Page): Promise<string> {
  const prediction = page.getByRole('status', { name: 'Prediction' });
  await page.getByLabel('Try a picture').setInputFiles(await photo(page, 'oneFace'));
  await expect(prediction).toContainText(/\d+ years/);
  return (await prediction.innerText()).split('\n')[0];
}

/** Follows the navigation, then stops the host and predicts. Nothing may be asked for outside the sub-path. */
export async function useUnderSubPath(site: string, basePath: string, browser: Browser): Promise<string> {
  const { url, server } = await serve(site, 0, basePath);
  const page = await browser.newPage();
  const faults = watchFaults(page, url);
  page.context().on('response', (response) => response.status() >= 400 && faults.push(`missing ${response.url()}`));
  await page.goto(`${url}how-it-works/`);
  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe('activated');
  await page.getByRole('link', { name: 'Train', exact: true }).click();
  await expect(page.getByLabel('Add pictures')).toBeAttached();
  server.close().closeAllConnections();
  await page.goto(url);
  const answer = await useApp(page);
  expect(faults).toEqual([]);
  await page.close();
  return answer;
}

export async function useExample(page: Page): Promise<string> {
  const answers: string[] = [];
  const give = async (label: string, file: Awaited<ReturnType<typeof shade>>, answer: RegExp): Promise<void> => {
    await page.getByLabel(label).setInputFiles(file);
    await expect(page.locator('output')).toHaveText(new RegExp(`${answer.source}|Error`));
    answers.push(await page.locator('output').innerText());
    expect(answers.at(-1)).toMatch(answer);
  };
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
  for (const lightness of [10, 12, 14, 16, 80, 82, 84, 86]) {
    const { name, buffer } = await shade(page, lightness);
    await zip.add(`${lightness < 50 ? 'low' : 'high'}/${name}`, new Uint8ArrayReader(new Uint8Array(buffer)));
  }
  const samples = { name: 'shades.zip', mimeType: 'application/zip', buffer: Buffer.from(await zip.close()) };
  await give('Try a picture', await photo(page, 'oneFace'), /^\d+.\d+ \(score/);
  await give('Train on a zip', samples, /^Trained on 8 pictures/);
  await give('Try a picture', await shade(page, 83), /^high/);
  return answers.join('; ');
}
