import { defineConfig } from '@playwright/test';
import { withGpu } from './e2e/support/browser';

const port = Number(process.env.E2E_PORT ?? 4173);

export default defineConfig({
  testDir: 'e2e',
  outputDir: `test-results/${port}`,
  timeout: 300_000,
  expect: { timeout: 30_000 },
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  // A service worker would hide requests from `page.route`. The tests of offline use allow it again.
  use: {
    baseURL: `http://localhost:${port}`,
    launchOptions: withGpu(),
    actionTimeout: 60_000,
    serviceWorkers: 'block',
  },
  webServer: { command: `tsx scripts/serve.ts --port ${port} --folder ${process.env.E2E_SITE ?? 'out'}`, port },
});
