import AxeBuilder from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

/** No axe violation and no sideways scroll: wide and light, then narrow and dark. The window gets its size back. */
export async function expectAccessible(page: Page) {
  const size = page.viewportSize();
  for (const [width, colorScheme] of [
    [1280, 'light'],
    [360, 'dark'],
  ] as const) {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    const { violations } = await new AxeBuilder({ page }).analyze();
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  }
  if (size) await page.setViewportSize(size);
}

/** Collects what must never happen: a request outside `root`, a breach of the security policy, an uncaught error. */
export function watchFaults(page: Page, root: string) {
  const faults: string[] = [];
  page.context().on('request', (request) => {
    const url = request.url();
    if (!url.startsWith(root) && !/^(blob|data):/.test(url)) faults.push(`asked for ${url}`);
  });
  page.on('console', (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
  page.on('pageerror', (error) => faults.push(error.message));
  return faults;
}
