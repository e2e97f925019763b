/** What a phone's photos add to a run, beside the time that the browser takes to decode them. */
import { join } from 'node:path';
import sharp from 'sharp';
import { quantile } from '../lib/ordinal/math/numbers';
import type { Browser } from './browser';
import { writePhotos } from './grade/pictures';
import type * as Page from './page/real-photos';
import type { Settings } from './settings';
import { table } from './table';

const MOST_PHOTOS = 100;
const TURNS = 3;
const SMALL_WIDTH = 320;

/** The three take turns, and the middle one of each's times counts. */
export async function benchRealPhotos(browser: Browser, { rows, backend }: Settings): Promise<void> {
  const photos = await writePhotos(join(browser.folder, 'large'));
  for (const [i, photo] of photos.entries())
    await sharp(photo)
      .resize(SMALL_WIDTH)
      .toFile(join(browser.folder, `small-${i}.jpg`));
  const [large, small] = ['large/', 'small-'].map((start) => photos.map((_, i) => `${start}${i}.jpg`));
  const count = Math.min(rows, MOST_PHOTOS);
  const turns: number[][] = [];
  for (let turn = 0; turn < TURNS; turn++) {
    turns.push([
      await browser.run<typeof Page, 'trainOn'>('real-photos', 'trainOn', small, count, backend),
      await browser.run<typeof Page, 'trainOn'>('real-photos', 'trainOn', large, count, backend),
      await browser.run<typeof Page, 'decodePlainly'>('real-photos', 'decodePlainly', large, count),
    ]);
  }
  const row = table(`quick on ${count} JPEGs, on ${backend}`, ['run', 'seconds', 'each turn']);
  const names = [`of ${SMALL_WIDTH} pixels' width`, 'of 12 megapixels', 'their plain decode, one by one'];
  const [onSmall, onLarge, decoding] = names.map((name, i) => {
    const times = turns.map((each) => each[i]);
    row(name, quantile(times, 0.5).toFixed(1), times.map((time) => time.toFixed(1)).join(', '));
    return quantile(times, 0.5);
  });
  row('what the photos add, over that decode', ((onLarge - onSmall) / decoding).toFixed(2));
}
