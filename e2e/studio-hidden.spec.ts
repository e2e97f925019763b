import { expect, test } from '@playwright/test';
import * as studio from './support/studio';

test.use(studio.lightBrowser());

/** Playwright keeps every page visible. A hidden one gets no frame and no idle time, and in time a timer a minute. */
function hide() {
  const { setTimeout: wait } = window;
  Object.assign(window, {
    requestAnimationFrame: () => 0,
    requestIdleCallback: () => 0,
    setTimeout: (call, ms = 0, ...rest) => wait(call, 60_000 + ms, ...rest),
  });
  Object.defineProperties(document, { hidden: { value: true }, visibilityState: { value: 'hidden' } });
  document.dispatchEvent(new Event('visibilitychange'));
}

test('a run ends, and is stored, in a tab that gets no frames and no timers', async ({ page, context }) => {
  await studio.openStudio(page);
  await studio.addZip(page, studio.shades(8));
  await studio.makeSmall(page, 'Standard');
  await page.getByRole('button', { name: 'Train' }).click();
  await page.evaluate(hide);
  // The lock is what keeps a browser from freezing the tab.
  const locks = () => page.evaluate(async () => (await navigator.locks.query()).held?.map(({ name }) => name).join());
  await expect.poll(locks).toContain('rung-run-');
  await expect.poll(locks, { timeout: 55_000 }).not.toContain('rung-run-');
  await page.close();

  const again = await context.newPage();
  await again.goto('/train/#results');
  await expect(again.getByRole('heading', { name: 'How good is run 1?' })).toBeVisible({ timeout: 5000 });
});
