import { expect, test } from '@playwright/test';
import { withoutGpu } from './support/browser';
import { expectAccessible, watchFaults } from '../scripts/testing/page-checks';

// TensorFlow.js's layers take minutes on software WebGL, so this device has none.
test.use({ launchOptions: withoutGpu(['--disable-webgl', '--disable-software-rasterizer']), reducedMotion: 'reduce' });

test('the benchmark page measures what the device can do, and says what it cannot', async ({ page, baseURL }) => {
  const faults = watchFaults(page, `${baseURL}/`);
  await page.goto('/bench/');
  await page.getByRole('button', { name: 'Measure' }).click();
  await page.getByRole('button', { name: 'Stop' }).click();
  await page.getByRole('button', { name: 'Measure' }).click();
  await expect(page.getByRole('status')).toHaveText(/no WebGL 2.*All done/, { timeout: test.info().timeout });
  const [refused, time] = [/WebGL/, /^[\d.]+ m?s$/];
  await expect(page.getByRole('cell')).toHaveText([
    refused,
    time,
    refused,
    time,
    refused,
    time,
    refused,
    /Not supported/,
  ]);
  await expectAccessible(page);
  expect(faults).toEqual([]);
});
