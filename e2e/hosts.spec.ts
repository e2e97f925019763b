/** A browser and Node are one engine: each gives the other's answers. */
import { expect, test } from '@playwright/test';
import sharp from 'sharp';
import { deepPng, everyFormat } from '../lib/ordinal/images/decoders/testing/pictures';
import { blots, blotSamples, scale } from '../scripts/testing/blots';
import { openHarness } from '../scripts/testing/harness';
import { rung } from '../scripts/testing/node-library';

test.beforeEach(({ page }) => openHarness(page, 'e2e/harness/library.ts'));

async function filesAsPeopleSaveThem() {
  const raw = await blots(1, 500).png().toBuffer();
  const picture = () => sharp(raw);
  const files: Record<string, Buffer> = { ...(await everyFormat()), '16-bit': deepPng(16) };
  for (const format of ['jpeg', 'png', 'webp'] as const) {
    files[`plain ${format}`] = await picture()[format]().toBuffer();
    files[`grey ${format}`] = await picture().toColourspace('b-w')[format]().toBuffer();
    files[`wide-gamut ${format}`] = await picture().withIccProfile('p3')[format]().toBuffer();
    files[`transparent ${format}`] = await picture().ensureAlpha(0.6)[format]().toBuffer();
    for (const orientation of [3, 6])
      files[`${format} turned ${orientation}`] = await picture().withMetadata({ orientation })[format]().toBuffer();
  }
  const large = () => blots(1, 500, 2120, 1500);
  files['large jpeg'] = await large().withMetadata({ orientation: 6 }).jpeg().toBuffer();
  files['large wide-gamut jpeg'] = await large().withIccProfile('p3').jpeg().toBuffer();
  files.progressive = await picture().jpeg({ progressive: true }).toBuffer();
  files.palette = await picture().png({ palette: true }).toBuffer();
  files['transparent tiff'] = await picture().ensureAlpha(0.6).tiff({ compression: 'lzw' }).toBuffer();
  return Object.entries(files).map(([name, image]) => ({ name, image }));
}

test('a model from either host gives the same scores on the other, whatever the file', async ({ page }) => {
  const pictures = await filesAsPeopleSaveThem();
  const fromNode = await rung.train({ samples: await blotSamples(30), scale, effort: 'quick', inputSize: 64 });
  const fromBrowser = await page.evaluate(async () => {
    const file = await (await harness.train()).save();
    return harness.toBase64(await file.arrayBuffer());
  });
  for (const file of [Buffer.from(await (await fromNode.save()).arrayBuffer()), Buffer.from(fromBrowser, 'base64')]) {
    const there = await page.evaluate(
      async ([bytes, all]) => {
        const model = await harness.rung.loadModel(harness.fromBase64(bytes), { backend: 'wasm' });
        return Promise.all(all.map(async (each) => (await model.predict(harness.fromBase64(each))).score));
      },
      [file.toString('base64'), pictures.map(({ image }) => image.toString('base64'))] as const,
    );
    const model = await rung.loadModel(file);
    const apart: Record<string, unknown> = {};
    for await (const { picture, predictions, problem } of rung.grade(model, pictures)) {
      const difference = Math.abs(predictions[0]?.score - there[pictures.indexOf(picture)]);
      if (!(difference <= 0.02)) apart[picture.name] = problem ?? difference;
    }
    model.dispose();
    expect.soft(apart).toEqual({});
  }
  fromNode.dispose();
});

test('on WASM a pool trains the very model that one worker does, and grades as it predicts', async ({ page }) => {
  let started = 0;
  page.on('worker', () => started++);
  await page.evaluate(async () => {
    globalThis.samples = [...(await harness.blots(150)), { name: 'bad.png', level: 0, image: new Blob(['no']) }];
    globalThis.single = await harness.train({ samples, jobs: 1 });
  });
  expect(started).toBe(2);
  const [one, two] = await page.evaluate(async () => [
    single.details,
    (await harness.train({ samples, jobs: 2 })).details,
  ]);
  expect(started).toBe(4);
  expect(two).toEqual(one);
  expect(two.problems).toEqual([{ file: 'bad.png', message: expect.stringContaining('bad.png is not a picture') }]);

  const { graded, predicted } = await page.evaluate(async () => {
    const some = samples.slice(-60);
    const graded = [];
    for await (const { predictions, problem } of harness.rung.grade(single, some, { jobs: 2 }))
      graded.push(problem ?? predictions[0].score);
    const predict = ({ name, image }) =>
      single.predict(new File([image], name)).then(({ score }) => score, harness.rung.messageOf);
    return { graded, predicted: await Promise.all(some.map(predict)) };
  });
  expect(started).toBe(5);
  expect(graded).toEqual(predicted);
  await expect.poll(() => page.workers()).toHaveLength(1);
});

test('beside a GPU, helpers decode the photos, and the model is the one that a single worker trains', async ({
  page,
}) => {
  let started = 0;
  page.on('worker', () => started++);
  const [one, two] = await page.evaluate(async () => {
    // A file's size is what marks it as a photo, and a PNG may have anything after its end.
    const padded = (image: Blob) => new Blob([image, new Uint8Array(400_000)]);
    const all = [...(await harness.blots(39)), { name: 'bad.png', level: 0, image: new Blob(['no']) }];
    const samples = all.map((sample) => ({ ...sample, image: padded(sample.image) }));
    const train = async (jobs: number) => (await harness.train({ samples, jobs, backend: 'webgl' })).details;
    return [await train(1), await train(2)];
  });
  // One for each run, one that holds the models, and the helper.
  expect(started).toBe(4);
  expect(two).toEqual(one);
  expect(two.problems).toEqual([{ file: 'bad.png', message: expect.stringContaining('bad.png is not a picture') }]);
});

test('the studio prepares photos on a pool, in their order, and then ends its helpers', async ({ page }) => {
  await openHarness(page, 'e2e/harness/thumbnails.ts');
  let started = 0;
  page.on('worker', () => started++);
  const { found, hashes } = await page.evaluate(async () => {
    Object.defineProperty(navigator, 'hardwareConcurrency', { value: 3 });
    const all = [{ name: 'bad.png', image: new Blob(['no']) }, ...(await harness.blots(6))];
    const photos = all.map(({ name, image }) => ({ name, image: new Blob([image, new Uint8Array(400_000)]) }));
    const found = [];
    while (found.length < photos.length) found.push(...(await harness.preparePictures(photos.slice(found.length))));
    const hashes = await Promise.all(photos.slice(1).map(({ image }) => harness.hashFile(image)));
    return { found: found.map(({ hash, problem }) => hash ?? problem), hashes };
  });
  expect(found).toEqual([expect.stringContaining('bad.png is not a picture'), ...hashes]);
  expect(started).toBe(3);
  await expect.poll(() => page.workers()).toHaveLength(1);
});
