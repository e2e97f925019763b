/** How soon Rate shows the next 12-megapixel photo, after a build: `tsx bench/rating.ts`. See docs/benchmarks.md. */
import { appendFileSync, copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { quantile, range } from '../lib/ordinal/math/numbers';
import { writePhotos } from './grade/pictures';
import { waitForText, withStudio } from './studio-page';
import { table } from './table';

const RATINGS = 40;
/** From seeing a photo to pressing its key, in ms. */
const PACES = [1000, 500, 250];
const SHOWN = 'main [aria-busy=false]:not([aria-hidden=true]) > img';

/** From each key's event to the end of the first frame that shows another photo than `former`. */
const WATCH = `globalThis.shown = () => document.querySelector('${SHOWN}');
  addEventListener('keydown', ({ timeStamp }) => {
    globalThis.took = new Promise((done) => {
      const look = () => shown() && shown() !== former
        ? setTimeout(() => done(performance.now() - timeStamp))
        : requestAnimationFrame(look);
      requestAnimationFrame(look);
    });
  }, true)`;

/** The peer: a plain image element that is given the next file. */
const PLAIN = `async (files) => {
  const image = document.body.appendChild(Object.assign(new Image(), { style: 'position: fixed; inset: 0; height: 600px' }));
  const times = [];
  for (const file of files) {
    const start = performance.now();
    image.src = URL.createObjectURL(file);
    await image.decode();
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    times.push(performance.now() - start);
  }
  return times;
}`;

await withStudio('out', async ({ page, url, scratch, machine }) => {
  const photos = await writePhotos(join(scratch, 'photos'));
  // Bytes after a JPEG's end make it another file.
  const paths = range(PACES.length * RATINGS + 10).map((i) => {
    const path = join(scratch, `${i}.jpg`);
    copyFileSync(photos[i % photos.length], path);
    appendFileSync(path, String(i));
    return path;
  });
  const row = table(`Until the next photo shows, ${machine}`, ['', 'median, ms', '95th percentile', 'slowest']);
  const report = (name: string, times: number[]): void =>
    row(name, ...[0.5, 0.95, 1].map((share) => quantile(times, share).toFixed(0)));

  await page.setContent('<input type="file" multiple>');
  await page.locator('input').setInputFiles(paths.slice(0, RATINGS));
  report('a plain image element', await page.evaluate(`(${PLAIN})(document.querySelector('input').files)`));

  await page.goto(`${url}train/`);
  await page.getByLabel('Add pictures').setInputFiles(paths);
  await waitForText(page, '[data-testid=save-state]', `${paths.length} pictures · Saved`);
  await page.evaluate(`location.hash = 'rate'`);
  await page.getByRole('button', { name: '1 to 5 stars' }).click();
  await page.evaluate(WATCH);
  await page.locator(SHOWN).waitFor();
  for (const pace of PACES) {
    const times: number[] = [];
    while (times.length < RATINGS) {
      await page.waitForTimeout(pace);
      const name = await page.evaluate<string>('(globalThis.former = shown()).alt');
      await page.keyboard.press(String(1 + ((parseInt(name) % photos.length) % 5)));
      times.push(await page.evaluate<number>('took'));
    }
    report(`Rate, after a look of ${pace} ms`, times);
  }
  await waitForText(page, '[data-testid=rating-progress]', 'guessing');
});
