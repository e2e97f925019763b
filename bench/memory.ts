/** What a running Chromium holds. */
import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';

/**
 * The highest resident memory so far, in MB: of any tab's process, workers included, and summed over all the browser's
 * processes. Only Linux tells it, and elsewhere both are NaN.
 */
export async function peakMemory(page: Page): Promise<{ tab: number; all: number }> {
  const browser = page.context().browser();
  if (!browser || process.platform !== 'linux') return { tab: NaN, all: NaN };
  const devtools = await browser.newBrowserCDPSession();
  const { processInfo } = await devtools.send('SystemInfo.getProcessInfo');
  await devtools.detach();
  const peak = { tab: 0, all: 0 };
  for (const { id, type } of processInfo) {
    const status = await readFile(`/proc/${id}/status`, 'utf8').catch(() => '');
    const megabytes = (1024 * Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? 0)) / 1e6;
    peak.all += megabytes;
    if (type === 'renderer') peak.tab = Math.max(peak.tab, megabytes);
  }
  return peak;
}

/** The live JavaScript heap of the page's one worker, with its array buffers, in MB. */
export async function workerHeap(page: Page): Promise<number> {
  const devtools = await page.context().newCDPSession(page);
  const { targetInfos } = await devtools.send('Target.getTargets');
  const targetId = targetInfos.find(({ type }) => type === 'worker')?.targetId ?? '';
  const { sessionId } = await devtools.send('Target.attachToTarget', { targetId, flatten: false });
  let lastId = 0;
  const ask = <T>(method: string): Promise<T> =>
    new Promise((resolve, reject) => {
      const id = ++lastId;
      devtools.on('Target.receivedMessageFromTarget', ({ message }) => {
        const answer = JSON.parse(message) as { id?: number; result: T; error?: { message: string } };
        if (answer.id !== id) return;
        if (answer.error) reject(new Error(answer.error.message));
        else resolve(answer.result);
      });
      devtools.send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id, method }) }).catch(reject);
    });
  await ask('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize } = await ask<{ usedSize: number; backingStorageSize: number }>(
    'Runtime.getHeapUsage',
  );
  await devtools.detach();
  return (usedSize + backingStorageSize) / 1e6;
}
