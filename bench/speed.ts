/** How fast training is: beside Teachable Machine, beside TensorFlow.js's layers, and beside itself on a tenth of the pictures. */
import type { Browser } from './browser';
import { peakMemory } from './memory';
import type * as Quick from './page/quick';
import type * as Step from './page/step';
import type * as Peer from './page/teachable-machine';
import type { Settings } from './settings';
import { table } from './table';

const TURNS = 3;
const SCALES = [2000, 20_000];

export async function benchQuick(browser: Browser, { sets: [set], rows, backend, alone }: Settings): Promise<void> {
  const row = table(`From ${rows} files of ${set} to a model, on ${backend}`, ['run', 'seconds', 'ratio']);
  const peer = alone
    ? undefined
    : await browser.run<typeof Peer>('teachable-machine', 'trainAndJudge', { set, from: 0, rows, judged: 0 }, backend);
  if (peer) row('Teachable Machine', peer.seconds.toFixed(1));
  const overPeer = (seconds: number): string => (peer ? `${(seconds / peer.seconds).toFixed(2)} of the peer's` : '');
  const early = await browser.run<typeof Quick, 'secondsToFirstModel'>(
    'quick',
    'secondsToFirstModel',
    set,
    rows,
    backend,
  );
  row("a default run's first model", early.toFixed(1), overPeer(early));
  const [first, again] = await browser.run<typeof Quick, 'trainTwice'>('quick', 'trainTwice', set, rows, backend);
  row('quick', first.toFixed(1), overPeer(first));
  row('quick again, with 10 more pictures', again.toFixed(1), `${(again / first).toFixed(2)} of the first`);
}

/** The two take turns, and the middle one of each's times counts. */
export async function benchPool(browser: Browser, { sets, rows }: Settings): Promise<void> {
  const row = table(`quick on ${rows} files, on wasm`, [
    'set',
    'one worker, s',
    'pooled, s',
    'times as fast',
    'same scores',
  ]);
  for (const set of sets) {
    const train = (jobs?: number): ReturnType<typeof Quick.trainOnWorkers> =>
      browser.run<typeof Quick, 'trainOnWorkers'>('quick', 'trainOnWorkers', set, rows, jobs);
    const turns: Awaited<ReturnType<typeof train>>[][] = [];
    for (let turn = 0; turn < TURNS; turn++) turns.push([await train(1), await train()]);
    const [single, pooled] = [0, 1].map(
      (way) => turns.map((each) => each[way].seconds).sort((a, b) => a - b)[TURNS >> 1],
    );
    const same = new Set(turns.flat().map(({ scores }) => scores)).size === 1;
    row(set, single.toFixed(1), pooled.toFixed(1), (single / pooled).toFixed(2), same ? 'yes' : 'NO');
  }
}

/** TensorFlow.js's layers cannot train on WASM, so this is on WebGL whatever the settings say. */
export async function benchStep(browser: Browser): Promise<void> {
  const row = table('A fine-tuning step of standard, on webgl', [
    'trainer',
    'ms',
    'first step, ms',
    'draws',
    'shaders',
    'read-backs',
  ]);
  const times: number[] = [];
  for (const trainer of ['stock', 'webgl'] as const) {
    const { ms, firstMs, draws, shaders, reads } = await browser.run<typeof Step>('step', 'measureStep', trainer);
    times.push(ms);
    row(
      trainer === 'stock' ? 'tf.layers with model.fit' : 'Rung',
      ms.toFixed(0),
      firstMs.toFixed(0),
      draws,
      shaders,
      reads,
    );
  }
  row('times as fast', (times[0] / times[1]).toFixed(1));
}

export async function benchScale(browser: Browser, { backend }: Settings): Promise<void> {
  const row = table(`quick on FairFace, on ${backend}`, [
    'pictures',
    'seconds',
    "peak MB of the tab's process",
    'of all processes',
  ]);
  const results: number[][] = [];
  for (const count of SCALES) {
    await browser.inTab(async ({ run, page }) => {
      const seconds = await run<typeof Quick, 'trainOnFairFace'>('quick', 'trainOnFairFace', count, backend);
      const { tab, all } = await peakMemory(page);
      results.push([seconds, tab, all]);
      row(count, seconds.toFixed(1), tab.toFixed(0), all.toFixed(0));
    });
  }
  row('ratio', ...results[1].map((value, i) => (value / results[0][i]).toFixed(2)));
}
