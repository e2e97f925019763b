import { expect, test } from '@playwright/test';
import sharp from 'sharp';
import * as studio from './support/studio';

test.use(studio.lightBrowser());

test('large progressive JPEGs get small copies, which score as the originals do', async ({ page }) => {
  const photos = [];
  for (const { name, buffer } of studio.shades(3)) {
    const large = sharp(buffer.subarray(-3 * 32 * 32), { raw: { width: 32, height: 32, channels: 3 } }).resize(
      2200,
      1500,
    );
    photos.push({
      name: `${name}.jpg`,
      mimeType: 'image/jpeg',
      buffer: await large.jpeg({ progressive: true }).toBuffer(),
    });
  }
  await studio.openStudio(page);
  await studio.addZip(page, photos);
  await studio.makeSmall(page);
  await studio.trainRun(page);
  const pairs = await page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const db = await done(indexedDB.open('rung-projects'));
    const [files, [saved]] = await Promise.all(
      ['files', 'models'].map((name) => done(db.transaction(name).objectStore(name).getAll())),
    );
    const blobOf = ({ blob }) => (blob instanceof Blob ? blob : new Blob([blob.bytes]));
    const model = await (await import('/sdk/rung.js')).loadModel(blobOf(saved));
    const pairs = [];
    for (const copy of files.filter(({ hash }) => hash.endsWith(' copy'))) {
      const both = [copy, files.find(({ hash }) => `${hash} copy` === copy.hash)].map(blobOf);
      const [small, large] = await Promise.all(both.map((file) => model.predict(file)));
      pairs.push({ height: (await createImageBitmap(both[0])).height, apart: Math.abs(small.score - large.score) });
    }
    return pairs;
  });
  expect(pairs.map(({ height }) => height)).toEqual(photos.map(() => 768));
  expect(Math.max(...pairs.map(({ apart }) => apart))).toBeLessThan(0.05);
});
