/** However a picture is saved, each host gives it the same answer, or a refusal that names the cause. */
import { expect, test, type Page } from '@playwright/test';
import { encode } from 'fast-png';
import sharp, { type Sharp } from 'sharp';
import { range } from '../lib/ordinal/math/numbers';
import { blots, scale } from '../scripts/testing/blots';
import { openHarness } from '../scripts/testing/harness';
import { rung } from '../scripts/testing/node-library';

const QUICK = { scale, effort: 'quick', inputSize: 64 } as const;

/** By file, its score or its refusal, under Node and then in the browser. */
async function onBothHosts(
  page: Page,
  model: Awaited<ReturnType<typeof rung.train>>,
  files: Record<string, Uint8Array>,
) {
  const here = await Promise.all(
    Object.values(files).map((file) =>
      model.predict(file).then(
        ({ score }) => score,
        ({ message }) => message,
      ),
    ),
  );
  const base64 = (bytes: Uint8Array) => Buffer.from(bytes).toString('base64');
  await openHarness(page, 'e2e/harness/library.ts');
  const there = await page.evaluate(
    async ([saved, ...all]) => {
      const loaded = await harness.rung.loadModel(harness.fromBase64(saved), { backend: 'wasm' });
      return Promise.all(
        all.map((each) =>
          loaded.predict(harness.fromBase64(each)).then(
            ({ score }) => score,
            ({ message }) => message,
          ),
        ),
      );
    },
    [new Uint8Array(await (await model.save()).arrayBuffer()), ...Object.values(files)].map(base64),
  );
  model.dispose();
  return Object.fromEntries(Object.keys(files).map((name, i) => [name, [here[i], there[i]]]));
}

/** A 16-bit grey PNG whose values reach `white` where the picture is white. */
async function xray(picture: Sharp, white: number) {
  const { data, info } = await picture.greyscale().raw().toBuffer({ resolveWithObject: true });
  const values = Uint16Array.from(data, (value) => Math.round((value * white) / 255));
  return encode({ width: info.width, height: info.height, data: values, channels: 1, depth: 16 });
}

const asTiff = (png: Uint8Array) => sharp(png).toColourspace('grey16').tiff({ compression: 'deflate' }).toBuffer();

test('every format, profile and depth gives the score of the plain picture', async ({ page }) => {
  // Saturation is the label, so a profile that is passed over shows.
  const drawn = (saturation: number, seed: number) => blots(1, seed).modulate({ saturation }).png().toBuffer();
  const samples = await Promise.all(
    range(45).map(async (i) => ({ name: `${i}.png`, level: i % 3, image: await drawn(0.6 + 0.3 * (i % 3), i) })),
  );
  const plain = await drawn(0.9, 99);
  const formats: Record<string, (picture: Sharp) => Sharp> = {
    png: (picture) => picture.png(),
    jpeg: (picture) => picture.jpeg({ quality: 100, chromaSubsampling: '4:4:4' }),
    webp: (picture) => picture.webp({ lossless: true }),
    avif: (picture) => picture.avif({ lossless: true }),
    tiff: (picture) => picture.tiff({ compression: 'lzw' }),
    '16-bit png': (picture) => picture.toColourspace('rgb16').png(),
    '16-bit tiff': (picture) => picture.toColourspace('rgb16').tiff({ compression: 'deflate' }),
  };
  const inP3 = await sharp(plain).withIccProfile('p3').png().toBuffer();
  const files: Record<string, Uint8Array> = {
    'P3 without its profile': await sharp(inP3, { ignoreIcc: true }).png().toBuffer(),
  };
  for (const [name, save] of Object.entries(formats)) {
    files[name] = await save(sharp(plain)).toBuffer();
    files[`${name} in P3`] = await save(sharp(inP3, { ignoreIcc: true }).keepIccProfile()).toBuffer();
  }
  const refused = {
    'CMYK jpeg': [await sharp(plain).toColourspace('cmyk').jpeg().toBuffer(), /CMYK/],
    'CMYK jpeg with a profile': [await sharp(plain).withIccProfile('cmyk').jpeg().toBuffer(), /CMYK/],
    'CMYK tiff': [await sharp(plain).toColourspace('cmyk').tiff({ compression: 'lzw' }).toBuffer(), /CMYK/],
    '12 bits in 16': [await xray(sharp(plain), 4095), /which is white/],
  };
  for (const [name, [bytes]] of Object.entries(refused)) files[name] = bytes;

  const { 'P3 without its profile': unconverted, ...found } = await onBothHosts(
    page,
    await rung.train({ ...QUICK, samples, augmentation: { colour: false } }),
    files,
  );
  const [score] = found.png;
  expect(Math.abs(unconverted[0] - score)).toBeGreaterThan(0.1);
  const isRight = (name: string, answer: number | string) =>
    name in refused ? refused[name][1].test(answer) : Math.abs(answer - score) <= 0.05;
  expect(
    Object.entries(found).filter(([name, answers]) => !answers.every((answer) => isRight(name, answer))),
    `${score}`,
  ).toEqual([]);
});

test('the X-rays of one set are scaled alike, however dark they are', async ({ page }) => {
  // By its own values each level would pass for another depth, and fill the range.
  const WHITES = [255, 1023, 4095];
  const samples = await Promise.all(
    range(30).map(async (i) => ({ name: `${i}.png`, level: i % 3, image: await xray(blots(1, i), WHITES[i % 3]) })),
  );
  const model = await rung.train({ ...QUICK, samples });
  expect(model.report.figures.mae).toBe(0);
  const dark = await xray(blots(1, 99), 1023);
  const found = await onBothHosts(page, model, {
    png: dark,
    tiff: await asTiff(dark),
    '8 bits': await blots(1, 99)
      .greyscale()
      .png()
      .toBuffer()
      .then((png) =>
        sharp(png)
          .linear(1023 / 4095, 0.5)
          .png()
          .toBuffer(),
      ),
    '16 bits': await xray(blots(1, 99), 60_000),
  });
  expect(Math.round(found.png[0])).toBe(1);
  for (const answer of [...found.png, ...found.tiff, ...found['8 bits']])
    expect(Math.abs(answer - found.png[0])).toBeLessThan(0.05);
  expect(found['16 bits']).toEqual(Array(2).fill(expect.stringContaining('learned from 0 to 4095')));
});
