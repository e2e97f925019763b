/** The live age predictor beside face-api.js and Human: a frame, the first reading, and what a long run leaves behind. */
import { quantile, sum } from '../lib/ordinal/core/numbers';
import { AGE_MODULES } from './age';
import type { Browser } from './browser';
import { workerHeap } from './memory';
import type * as Camera from './page/camera';
import type { Settings } from './settings';
import { table } from './table';

/** In frames, and at most in seconds. */
const WARMING = [24, 15] as const;
const TIMED = [120, 20] as const;
/** A start is repeated so many times, or until the repeats have taken this long. */
const COLD = { starts: 5, ms: 30_000 };
const LONG_RUN = { first: 100, all: 2000 };

/** Prints each library's time, and ours over the faster peer's. */
async function compare(
  title: string,
  columns: string[],
  measure: (module: string) => Promise<[number, ...string[]]>,
): Promise<void> {
  const row = table(title, ['library', 'ms', ...columns]);
  const times: number[] = [];
  for (const [name, module] of Object.entries(AGE_MODULES)) {
    const [ms, ...others] = await measure(module);
    times.push(ms);
    row(name, ms.toFixed(1), ...others);
  }
  row('Rung over the faster peer', (times[0] / Math.min(...times.slice(1))).toFixed(2));
}

export function benchCamera(browser: Browser, { backend }: Settings): Promise<void> {
  return compare(`A camera frame with one swaying face, on ${backend}`, ['frames with no age'], (module) =>
    browser.inTab(async ({ run }) => {
      await run<typeof Camera, 'start'>('camera', 'start', module, backend);
      await run<typeof Camera, 'play'>('camera', 'play', ...WARMING);
      const { ms, played, missed } = await run<typeof Camera, 'play'>('camera', 'play', ...TIMED);
      return [ms, `${missed} of ${played}`];
    }),
  );
}

export function benchCold(browser: Browser, { backend }: Settings): Promise<void> {
  return compare(`From a cold page to the first age, on ${backend}: the median`, ['each start'], async (module) => {
    const times: number[] = [];
    while (times.length < COLD.starts && sum(times) < COLD.ms)
      times.push(await browser.run<typeof Camera, 'start'>('camera', 'start', module, backend, 1));
    return [quantile(times, 0.5), times.map((ms) => ms.toFixed(0)).join(', ')];
  });
}

/** Runs in the worker, and keeps `textures` at those made from now on, less those deleted. */
const COUNT_TEXTURES = `globalThis.textures = 0;
for (const [name, change] of [['createTexture', 1], ['deleteTexture', -1]]) {
  const original = WebGL2RenderingContext.prototype[name];
  WebGL2RenderingContext.prototype[name] = function (...all) { textures += change; return original.apply(this, all); };
}`;

export function benchLeaks(browser: Browser, { backend }: Settings): Promise<void> {
  const row = table(`A long run of the camera, on ${backend}`, [
    'frames',
    'tensors',
    'textures since the first',
    "worker's heap, MB",
  ]);
  return browser.inTab(async ({ run, page }) => {
    await run<typeof Camera, 'start'>('camera', 'start', AGE_MODULES.Rung, backend);
    const [worker] = page.workers();
    await worker.evaluate(COUNT_TEXTURES);
    let played = 1;
    for (const frames of [LONG_RUN.first, LONG_RUN.all / 2, LONG_RUN.all]) {
      await run<typeof Camera, 'play'>('camera', 'play', frames - played);
      played = frames;
      const tensors = await page.evaluate<number>(
        `import('/sdk/rung.js').then((rung) => rung.tensorCount('${backend}'))`,
      );
      row(frames, tensors, await worker.evaluate<number>('textures'), (await workerHeap(page)).toFixed(2));
    }
  });
}
