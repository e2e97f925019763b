/** What a running Chromium holds. */
import { readFile, writeFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';

async function processesOf(page: Page): Promise<{ id: number; type: string }[]> {
  const browser = page.context().browser();
  if (!browser || process.platform !== 'linux') return [];
  const devtools = await browser.newBrowserCDPSession();
  const { processInfo } = await devtools.send('SystemInfo.getProcessInfo');
  await devtools.detach();
  return processInfo;
}

/**
 * The highest resident memory so far, in MB: of any tab's process, workers included, and summed over all the browser's
 * processes. Only Linux tells it, and elsewhere both are NaN.
 */
export async function peakMemory(page: Page): Promise<{ tab: number; all: number }> {
  const processes = await processesOf(page);
  if (processes.length === 0) return { tab: NaN, all: NaN };
  const peak = { tab: 0, all: 0 };
  for (const { id, type } of processes) {
    const status = await readFile(`/proc/${id}/status`, 'utf8').catch(() => '');
    const megabytes = (1024 * Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? 0)) / 1e6;
    peak.all += megabytes;
    if (type === 'renderer') peak.tab = Math.max(peak.tab, megabytes);
  }
  return peak;
}

interface Snapshot {
  snapshot: { meta: { node_fields: string[]; node_types: [string[]] } };
  nodes: number[];
}

/** A heap snapshot of the page's one worker. Taking it collects the garbage first. */
async function workerSnapshot(page: Page): Promise<Snapshot> {
  const devtools = await page.context().newCDPSession(page);
  const { targetInfos } = await devtools.send('Target.getTargets');
  const targetId = targetInfos.find(({ type }) => type === 'worker')?.targetId ?? '';
  const { sessionId } = await devtools.send('Target.attachToTarget', { targetId, flatten: false });
  let text = '';
  await new Promise<void>((resolve, reject) => {
    devtools.on('Target.receivedMessageFromTarget', ({ message }) => {
      const { id, params, error } = JSON.parse(message) as { id?: number; params?: { chunk?: string }; error?: Error };
      text += params?.chunk ?? '';
      if (error) reject(new Error(error.message));
      else if (id) resolve();
    });
    const message = JSON.stringify({ id: 1, method: 'HeapProfiler.takeHeapSnapshot' });
    devtools.send('Target.sendMessageToTarget', { sessionId, message }).catch(reject);
  });
  await devtools.detach();
  return JSON.parse(text) as Snapshot;
}

/** The live heap of the page's one worker, in MB: the code that the engine has compiled, and all else as data. */
export async function workerHeap(page: Page): Promise<{ data: number; code: number }> {
  const { snapshot, nodes } = await workerSnapshot(page);
  const { node_fields: fields, node_types: types } = snapshot.meta;
  const type = fields.indexOf('type');
  const size = fields.indexOf('self_size');
  const heap = { data: 0, code: 0 };
  for (let at = 0; at < nodes.length; at += fields.length)
    heap[types[0][nodes[at + type]] === 'code' ? 'code' : 'data'] += nodes[at + size] / 1e6;
  return heap;
}

/** Makes `peakMemory` count from now on. */
export async function forgetPeakMemory(page: Page): Promise<void> {
  for (const { id } of await processesOf(page)) await writeFile(`/proc/${id}/clear_refs`, '5');
}
