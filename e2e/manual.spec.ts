import { readdirSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { expectAccessible } from '../scripts/testing/page-checks';
import { withoutGpu } from './support/browser';

test.use({ launchOptions: withoutGpu() });

test('the manual holds every page of docs/, and none of its links is dead', async ({ page, baseURL }) => {
  await page.goto('/');
  await page.getByRole('navigation').getByRole('link', { name: 'Manual' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('The manual');
  const linksHere = () =>
    page.locator('article :is(a, img)').evaluateAll((all) => all.map((each) => each.href ?? each.src));
  const pages = await linksHere();
  expect(pages).toHaveLength(readdirSync('docs').filter((file) => file.endsWith('.md')).length);

  const [links, places] = [new Set<string>(), new Set(pages)];
  for (const address of pages) {
    await page.goto(address);
    for (const link of await linksHere()) if (link.startsWith(baseURL)) links.add(link);
    for (const id of await page.locator('article [id]').evaluateAll((all) => all.map(({ id }) => id)))
      places.add(`${address}#${id}`);
  }
  const dead = [];
  for (const link of links)
    if (!places.has(link) && (link.includes('#') || !(await page.request.get(link)).ok())) dead.push(link);
  expect(dead).toEqual([]);
  await page.goto('/manual/publishing/');
  await expectAccessible(page);
});

test('a mistyped address gets the site’s own page', async ({ page }) => {
  expect((await page.goto('/trian/')).status()).toBe(404);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('There is no page here');
});
