import { expect, test } from '@playwright/test';
import { withoutGpu } from './support/browser';
import { expectAccessible } from '../scripts/testing/page-checks';

test.use({ launchOptions: withoutGpu(), reducedMotion: 'reduce' });

test('thresholds can be dragged, and rounding after φ agrees with them', async ({ page }) => {
  await page.goto('/how-it-works/', { waitUntil: 'networkidle' });
  const working = page.getByRole('group', { name: 'Both ways to the answer' });
  // 3 lies between 0.2 and 4.5, so φ(3) = 1.5 + 2.8 / 4.3.
  await expect(working).toContainText(/passed 2 of them: ripe.*φ\(3.0\) = 2.15.*level is 2: ripe/);

  const third = page.getByRole('slider', { name: 'Between ripe and soft' });
  await third.scrollIntoViewIfNeeded();
  const { x, y } = await third.boundingBox();
  await page.mouse.move(x + 4, y + 4);
  await page.mouse.down();
  await page.mouse.move(0, y, { steps: 3 });
  await page.mouse.up();
  await expect(third).toHaveValue('0.3');
  await expect(working).toContainText(/passed 3 of them: soft.*level is 3: soft/);
  await third.press('ArrowRight');
  await expect(third).toHaveValue('0.4');

  await page.getByRole('button', { name: 'Make them natural' }).click();
  await expect(working).toContainText('φ(3.0) = 3.00');
});

test('each metric has its own cost and loss', async ({ page }) => {
  await page.goto('/how-it-works/', { waitUntil: 'networkidle' });
  const working = page.getByRole('group', { name: 'Cost and loss' });
  await page.getByLabel('True level').selectOption('0');
  for (const [metric, cost] of Object.entries({ 'Mean error': 3, Accuracy: 1, 'Squared error': 9 })) {
    await page.getByRole('radio', { name: metric }).check();
    await expect(working).toContainText(`C(0, 3) = ${cost}.00`);
    expect(Number((await working.innerText()).match(/L\(.*= (.*)/)[1])).toBeGreaterThan(cost);
  }
  await expectAccessible(page);
});

test('it opens with pictures, and a value off the axis is shown as such', async ({ page }) => {
  await page.goto('/how-it-works/', { waitUntil: 'networkidle' });
  await expect(page.getByRole('img', { name: 'A banana to be judged' })).toBeInViewport();
  await page.getByRole('slider', { name: 'Drag to ripen' }).press('End');
  await expect(page.getByRole('status')).toContainText('The nearest level is 4: brown');

  await expect(page.getByText('off the axis')).toHaveCount(0);
  await page.getByRole('button', { name: 'Make them natural' }).click();
  await page.getByRole('slider', { name: 'The raw score' }).press('End');
  await page.getByLabel('True level').selectOption('0');
  await page.getByRole('radio', { name: 'Accuracy' }).check();
  await expect(page.getByText('off the axis')).toHaveText(['8.00, off the axis', /^\d+\.\d+, off the axis/]);
});
