import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base } from '@playwright/test';
import { serve } from '../../cli/server';

async function startHost(basePath: string) {
  const folder = mkdtempSync(join(tmpdir(), 'rung-host-'));
  const { url, server } = await serve(folder, 0, basePath);
  // Really stopped, since Playwright's offline mode does not reach every worker.
  const stop = () => void server.close().closeAllConnections();
  return { folder, url, server, stop };
}

type Host = Awaited<ReturnType<typeof startHost>>;

/** `host(basePath)` starts a static host with an empty folder, on an origin of its own. */
export const test = base.extend<{ host: (basePath?: string) => Promise<Host> }>({
  serviceWorkers: 'allow',
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  host: async ({}, use) => {
    const hosts: Host[] = [];
    await use(async (basePath = '') => hosts[hosts.push(await startHost(basePath)) - 1]);
    for (const { stop, folder } of hosts) {
      stop();
      rmSync(folder, { recursive: true });
    }
  },
});
