/** The live age predictor beside face-api.js and Human: a frame, the first reading, and what a long run leaves behind. */
import { quantile, sum } from '../lib/ordinal/math/numbers';
import { AGE_MODULES } from './age';
import type { Browser } from './browser';
import { workerHeap } from './memory';
import type * as Camera from './page/camera';
import type { Settings } from './settings';
import { table } from './table';

/** In frames, and at most in seconds. */
const WARMING = [24, 15] as const;
const TIMED = [120, 20] as const;
/** The libraries start in turn, so that the machine's moods fall on all alike: so many rounds, or until this time is up. */
const COLD = { rounds: 11, ms: 90_000 };
/** A browser with a new profile is busy with itself for a while. */
const SETTLING_MS = 2000;
const LONG_RUN = { first: 100, all: 2000 };

/** Milliseconds, and the other columns. */
type Measured = [number, ...string[]];

/** Prints each library's time, and ours over the faster peer's. */
async function compare(
  title: string,
  columns: string[],
  measure: (module: string) => Measured | Promise<Measured>,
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

export async function benchCold(browser: Browser, { backend }: Settings): Promise<void> {
  const starts = new Map(Object.values(AGE_MODULES).map((module) => [module, [] as number[]]));
  for (let round = 0; round < COLD.rounds && sum([...starts.values()].flat()) < COLD.ms; round++) {
    for (const [module, times] of starts)
      times.push(await browser.run<typeof Camera, 'start'>('camera', 'start', module, backend, 1, SETTLING_MS));
  }
  await compare(`From a cold page to the first age, on ${backend}: the median`, ['each start'], (module) => {
    const times = starts.get(module) ?? [];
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
    "data on the worker's heap, MB",
    'compiled code, MB',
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
      const { data, code } = await workerHeap(page);
      row(frames, tensors, await worker.evaluate<number>('textures'), data.toFixed(3), code.toFixed(3));
    }
  });
}
