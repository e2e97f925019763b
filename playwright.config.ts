import { defineConfig } from '@playwright/test';
import { FIREFOX, firefoxOptions } from './e2e/support/firefox';
import { launchOptions } from './scripts/chromium';

const port = Number(process.env.E2E_PORT ?? 4173);

export default defineConfig({
  testDir: 'e2e',
  outputDir: `test-results/${port}`,
  timeout: 300_000,
  expect: { timeout: 30_000 },
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  retries: process.env.CI ? 1 : 0,
  // A service worker would hide requests from `page.route`. The tests of offline use allow it again.
  use: {
    baseURL: `http://localhost:${port}`,
    ...(FIREFOX
      ? { browserName: 'firefox', channel: 'moz-firefox', launchOptions: firefoxOptions() }
      : { launchOptions: launchOptions() }),
    actionTimeout: 60_000,
    serviceWorkers: 'block',
  },
  webServer: { command: `tsx scripts/serve.ts --port ${port} --folder ${process.env.E2E_SITE ?? 'out'}`, port },
});
