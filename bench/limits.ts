/** Input at and past the limits: how soon it is refused, and what many large photos cost. */
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import sharp from 'sharp';
import { LIMITS } from '../lib/ordinal/math/limits';
import { crowdedZip } from '../lib/ordinal/dataset/testing/crowded-zip';
import type { Browser } from './browser';
import { peakMemory } from './memory';
import type * as Page from './page/limits';
import type * as Photos from './page/real-photos';
import type { Settings } from './settings';
import { table } from './table';

const PHOTO_COUNTS = [20, 200];

export async function benchLimits(browser: Browser): Promise<void> {
  await writeFile(
    join(browser.folder, 'crowd.zip'),
    crowdedZip(LIMITS.samples + 1, (i) => `pictures/${i}.png`),
  );
  const row = table('Refusals', ['input', 'ms', 'message']);
  for (const [name, ms, message] of await browser.run<typeof Page, 'timeRefusals'>('limits', 'timeRefusals')) {
    row(name, ms.toFixed(0), message);
  }
}

export async function benchPhotos(browser: Browser, { backend }: Settings): Promise<void> {
  for (const [level, background] of ['green', 'brown'].entries()) {
    await sharp({ create: { width: 8000, height: 6000, channels: 3, background } }).toFile(
      join(browser.folder, `photo-${level}.jpg`),
    );
  }
  const row = table(`quick on 48-megapixel photos, on ${backend}`, [
    'photos',
    'seconds',
    "peak MB of the tab's process",
    'of all processes',
  ]);
  for (const count of PHOTO_COUNTS) {
    await browser.inTab(async ({ run, page }) => {
      const seconds = await run<typeof Photos, 'trainOn'>(
        'real-photos',
        'trainOn',
        ['photo-0.jpg', 'photo-1.jpg'],
        count,
        backend,
      );
      const { tab, all } = await peakMemory(page);
      row(count, seconds.toFixed(0), tab.toFixed(0), all.toFixed(0));
    });
  }
}
