/** What the studio's benchmark measures in a running Chromium. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';

export interface Pace {
  seconds: number;
  /** By the clock, in ms. The browser reports only tasks of 50 ms or more. */
  longestTask: number;
  /** The most processor time that the main thread used between two probes, in ms. No task took more. */
  longestWork: number;
}

const PROBE_GAP = 80;

/** On a busy machine the clock also counts time that other programs took, so processor time is measured beside it. */
export async function pace(page: Page, work: () => Promise<unknown>): Promise<Pace> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  await page.evaluate(`globalThis.tasks = [0];
    new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration)))
      .observe({ type: 'longtask' })`);
  async function threadTime(): Promise<number> {
    // Metrics can be read in the middle of a task, but an evaluation waits for its end.
    await devtools.send('Runtime.evaluate', { expression: '0' });
    const { metrics } = await devtools.send('Performance.getMetrics');
    return 1000 * (metrics.find(({ name }) => name === 'ThreadTime')?.value ?? NaN);
  }
  let [ended, longestWork, last] = [false, 0, await threadTime()];
  const probing = (async () => {
    while (!ended) {
      await sleep(PROBE_GAP);
      const now = await threadTime();
      [longestWork, last] = [Math.max(longestWork, now - last), now];
    }
  })();
  const start = performance.now();
  await work().finally(() => (ended = true));
  const seconds = (performance.now() - start) / 1000;
  await probing;
  await devtools.detach();
  return { seconds, longestWork, longestTask: await page.evaluate<number>('Math.max(...tasks)') };
}
