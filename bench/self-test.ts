/**
 * What the self-test adds to a cold start. The difference of two starts, with it and without, drowns in their noise. So
 * one start runs with its tests put off, and they run right after it, in the same worker. A busy machine slows both
 * alike, and a shader that the start needs anyway is not charged to the test that would have met it first.
 */
import { copyFile, mkdir, readdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Browser as Chromium } from '@playwright/test';
import { build, type Plugin } from 'esbuild';
import { mean, quantile, range } from '../lib/ordinal/math/numbers';
import { seeded } from '../lib/ordinal/math/random';
import { tabOf, type Browser } from './browser';
import type { Costs } from './page/postponed';
import type * as Cold from './page/self-test';
import type { Settings } from './settings';
import { percent, table } from './table';

const RESAMPLINGS = 2000;
const SETTLING_MS = 300;
/** Contexts share the GPU process, which would keep the compiled shaders for the next. */
const NO_SHADER_CACHE = ['--disable-gpu-program-cache', '--disable-gpu-shader-disk-cache'];
/** The full-range detector would arrive while the tests are timed. */
const FIRST_MODELS = /^(age|blazeface-short)\./;
const POSTPONED = resolve('bench/page/postponed.ts');

/** In milliseconds. */
type Timing = Costs & { readonly start: number };

const postponing: Plugin = {
  name: 'postponing',
  setup: (bundler) =>
    bundler.onResolve({ filter: /(test-decoding|self-test\/test-kernel)$/ }, ({ importer }) =>
      importer === POSTPONED ? null : { path: POSTPONED },
    ),
};

/** A folder for `configure({ assets })`. The parts that are loaded lazily stay out, as a first reading needs none. */
async function writeAssets(folder: string, site: string): Promise<void> {
  await mkdir(join(folder, 'sdk'), { recursive: true });
  await mkdir(join(folder, 'models'));
  for (const name of await readdir(join(site, 'models'))) {
    if (FIRST_MODELS.test(name)) await copyFile(join(site, 'models', name), join(folder, 'models', name));
  }
  for (const name of await readdir(join(site, 'sdk'))) {
    if (name.startsWith('kernels')) await copyFile(join(site, 'sdk', name), join(folder, 'sdk', name));
  }
  const eagerOnly: Plugin = {
    name: 'eager-only',
    setup: (bundler) =>
      bundler.onResolve({ filter: /./ }, ({ kind }) => (kind === 'dynamic-import' ? { external: true } : null)),
  };
  await build({
    entryPoints: ['lib/ordinal/workers/worker.ts'],
    outfile: join(folder, 'sdk/worker.js'),
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    plugins: [eagerOnly, postponing],
  });
}

/** The mean of the middle half, which a busy moment does not move. */
function typical(values: readonly number[]): number {
  const quarter = Math.floor(values.length / 4);
  return mean(values.toSorted((a, b) => a - b).slice(quarter, values.length - quarter));
}

/** The 95% interval of `typical`, by the bootstrap. */
function intervalOf(values: readonly number[]): number[] {
  const random = seeded(1);
  const draws = range(RESAMPLINGS).map(() => typical(values.map(() => values[Math.floor(random() * values.length)])));
  return [0.025, 0.975].map((share) => quantile(draws, share));
}

/** A new context has a new renderer process and empty caches, without the noise of a whole browser's launch. */
async function timeStart(
  chromium: Chromium,
  url: string,
  frame: string,
  backend: Settings['backend'],
): Promise<Timing> {
  const page = await chromium.newPage();
  try {
    const { run } = tabOf(page);
    await page.goto(url);
    await run<typeof Cold, 'holdFrame'>('self-test', 'holdFrame', frame);
    await page.waitForTimeout(SETTLING_MS);
    const start = await run<typeof Cold, 'coldStart'>('self-test', 'coldStart', backend, '/pages/postponing/');
    return { start, ...(await page.workers()[0].evaluate<Costs>('runPostponed()')) };
  } finally {
    await page.close();
  }
}

export async function benchSelfTest(browser: Browser, { backend, site, starts }: Settings): Promise<void> {
  await writeAssets(join(browser.folder, 'postponing'), site);
  const timings: Timing[] = [];
  await browser.inTab(async ({ page, run }) => {
    const chromium = page.context().browser() as Chromium;
    const frame = await run<typeof Cold, 'drawFrame'>('self-test', 'drawFrame');
    while (timings.length < starts) timings.push(await timeStart(chromium, page.url(), frame, backend));
  }, NO_SHADER_CACHE);
  const cold = typical(timings.map(({ start }) => start)).toFixed(0);
  const row = table(`The self-test beside a cold start of ${cold} ms, on ${backend}: ${starts} starts`, [
    'part',
    'ms',
    'of the start',
    '95% interval',
  ]);
  const parts: Record<string, (costs: Costs) => number> = {
    kernels: ({ kernels }) => kernels,
    picture: ({ picture }) => picture,
    both: ({ kernels, picture }) => kernels + picture,
  };
  for (const [part, costOf] of Object.entries(parts)) {
    const shares = timings.map((timing) => costOf(timing) / timing.start);
    const interval = intervalOf(shares).map(percent).join(' to ');
    row(part, typical(timings.map(costOf)).toFixed(1), percent(typical(shares)), interval);
  }
}
