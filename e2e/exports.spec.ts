import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, type Page } from '@playwright/test';
import { DEEP_FORMS, deepPng } from './support/deep-pngs';
import { exportTo, PYTHON, unzip } from './support/exported';
import { DINO_HUB, serveDino } from './support/hub';
import { writeTinyDino } from '../scripts/testing/tiny-dinov2';
import { blots } from '../scripts/testing/blots';
import { openHarness } from '../scripts/testing/harness';

const DATA = '../shared/data';
const LABELS = ['</script><b>', '=1+1', 'très "mûr"'];

async function realPictures(set: string, count: number) {
  const files = await unzip(readFileSync(`${DATA}/${set}/val.zip`));
  const rows = String(files.get('labels.csv'))
    .trim()
    .split(/\r?\n/)
    .slice(1, count + 1)
    .map((row) => row.split(','));
  return rows.map(([file, label]) => ({ label, picture: files.get(file).toString('base64') }));
}

async function deepPngs(forms: typeof DEEP_FORMS) {
  const source = await blots(1, 61, 93, 75).ensureAlpha().png().toBuffer();
  return Promise.all(forms.map(async (form) => (await deepPng(source, form)).toString('base64')));
}

/** Each case leaves a `model` in the page, and gives the pictures to compare on. */
const CASES: Record<string, (page: Page) => Promise<string[]>> = {
  'a model of a region, with hostile labels': (page) =>
    page.evaluate(async (labels) => {
      const samples = await harness.blots(30, { width: 170, height: 90 });
      const region = { x: 0.1, y: 0.15, width: 0.9, height: 0.8 };
      globalThis.model = await harness.train({
        samples,
        region,
        scale: { levels: labels.map((label) => ({ label })) },
      });
      return Promise.all(
        (await harness.blots(6, { from: 50, width: 333, height: 201 })).map(({ image }) => harness.toBase64(image)),
      );
    }, LABELS),

  'a blend of two sizes and DINOv2': async (page) => {
    await serveDino(page, writeTinyDino(test.info().outputPath('dino')));
    const { parts, pictures } = await page.evaluate(async (hub) => {
      const extraBackbone = await harness.rung.importBackbone({ hub });
      const samples = await harness.roughBlots(21);
      globalThis.model = await harness.train({ samples, effort: 'standard', inputSize: undefined, extraBackbone });
      const fresh = await harness.blots(3, { from: 50, width: 333, height: 201 });
      return {
        parts: (await harness.readModelFile(await model.save(), '')).parts.map(({ width }) => width),
        pictures: await Promise.all(fresh.map(({ image }) => harness.toBase64(image))),
      };
    }, DINO_HUB);
    expect(parts).toEqual([168, 176, 128]);
    return pictures;
  },

  'the age model, on crops': (page) =>
    page.evaluate(async () => {
      globalThis.model = await harness.rung.loadModel('age', { backend: 'wasm' });
      return Promise.all(
        (await harness.blots(3, { width: 224, height: 224 })).map(({ image }) => harness.toBase64(image)),
      );
    }),

  '16-bit PNGs of every depth and colour type, for a model that guesses each one’s range': async (page) => {
    await page.route('**/released.rung', (route) => route.fulfill({ path: 'e2e/fixtures/model-v3.rung' }));
    await page.evaluate(async () => void (globalThis.model = await harness.rung.loadModel('/released.rung')));
    return deepPngs(DEEP_FORMS);
  },

  '16-bit PNGs, for a model that learned from 12 bits': async (page) => {
    const pngs = await deepPngs(DEEP_FORMS.filter(({ bits }) => bits <= 12));
    await page.evaluate(async (png) => {
      const deep = { name: 'deep.png', level: 1, image: harness.fromBase64(png) };
      globalThis.model = await harness.train({ samples: [...(await harness.blots(30)), deep] });
    }, pngs[0]);
    return pngs;
  },

  'large photos, which are decoded at a reduced size': async (page) => {
    await page.evaluate(async () => void (globalThis.model = await harness.train()));
    const photo = () => blots(1, 70, 2120, 1500);
    const files = [photo(), photo().withMetadata({ orientation: 6 }).withIccProfile('p3')].map((each) =>
      each.jpeg().toBuffer(),
    );
    return (await Promise.all(files)).map((file) => file.toString('base64'));
  },

  '100 real pictures': async (page) => {
    test.skip(!existsSync(DATA), 'needs the real data');
    const rows = await realPictures('coffee', 160);
    await page.evaluate(async (training) => {
      const samples = training.map(({ label, picture }) => ({
        name: '',
        level: Number(label),
        image: harness.fromBase64(picture),
      }));
      globalThis.model = await harness.train({
        samples,
        inputSize: 128,
        scale: { levels: [...'01234'].map((label) => ({ label })) },
      });
    }, rows.slice(100));
    return rows.slice(0, 100).map(({ picture }) => picture);
  },
};

type Results = { score: number; label: string; novelty: number; probabilities: number[] }[];

/** Each runs its export's snippet on the pictures. */
const SNIPPETS: Record<string, (page: Page, pictures: string[], folder: string) => Promise<Results>> = {
  tfjs: (page, pictures) =>
    page.evaluate((all) => harness.snippetScores('/exported/', all.map(harness.fromBase64)), pictures),

  async onnx(_, pictures, folder) {
    const paths = pictures.map((_, i) => join(folder, `${i}.picture`));
    paths.forEach((path, i) => writeFileSync(path, Buffer.from(pictures[i], 'base64')));
    const printed = String(execFileSync(PYTHON, [join(folder, 'predict.py'), '--cropped', ...paths]));
    return JSON.parse(`[${printed.trim().split('\n').join()}]`);
  },
};

for (const [name, prepare] of Object.entries(CASES)) {
  for (const [format, runSnippet] of Object.entries(SNIPPETS)) {
    test(`the snippet of the ${format} export agrees with the preview: ${name}`, async ({ page }, { outputDir }) => {
      test.skip(format === 'onnx' && !PYTHON, 'needs Python with onnxruntime');
      await openHarness(page, 'e2e/harness/exports.ts');
      const pictures = await prepare(page);
      const preview = await page.evaluate(
        (all) => Promise.all(all.map((each) => model.predict(harness.fromBase64(each), { cropped: true }))),
        pictures,
      );
      await exportTo(page, format, outputDir);
      const results = await runSnippet(page, pictures, outputDir);

      expect(results).toHaveLength(preview.length);
      // Each decoder has its own rounding of deep or wide colours.
      const most = /16-bit|large/.test(name) ? 0.03 : 0.001;
      const gaps = results.map(({ score }, i) => Math.abs(score - preview[i].score));
      console.log(`${name}, ${format}: the largest difference in score is ${Math.max(...gaps).toFixed(4)}`);
      expect(gaps.flatMap((gap, i) => (gap < most ? [] : `picture ${i} is off by ${gap}`))).toEqual([]);
      const rest = (all: Results) => all.flatMap(({ novelty, probabilities }) => [novelty, ...probabilities]);
      expect(rest(results)).toEqual(rest(preview).map((value) => expect.closeTo(value, -Math.log10(8 * most))));
      const clear = (_, i: number) => Math.abs(preview[i].score - Math.round(preview[i].score)) < 0.47;
      expect(results.filter(clear).map(({ label }) => label)).toEqual(preview.filter(clear).map(({ label }) => label));
    });
  }
}

test('a face model’s scripts refuse a picture that is not said to be a crop', async ({ page }, { outputDir }) => {
  await openHarness(page, 'e2e/harness/exports.ts');
  await page.evaluate(async () => void (globalThis.model = await harness.rung.loadModel('age', { backend: 'wasm' })));
  await exportTo(page, 'tfjs', outputDir);
  const photo = await blots(1, 1)
    .toFile(join(outputDir, 'photo.png'))
    .then(() => join(outputDir, 'photo.png'));
  const scored = page.evaluate(
    (bytes) => harness.snippetScores('/exported/', [harness.fromBase64(bytes)], {}),
    readFileSync(photo, 'base64'),
  );
  await expect(scored).rejects.toThrow('cropped: true');
  test.skip(!PYTHON, 'needs Python with onnxruntime');
  await exportTo(page, 'onnx', outputDir);
  expect(() => execFileSync(PYTHON, [join(outputDir, 'predict.py'), photo], { stdio: 'pipe' })).toThrow(
    'Give --cropped',
  );
});

test('predict.js reads a photo that is larger than the canvases of iOS', async ({ page }, { outputDir }) => {
  await openHarness(page, 'e2e/harness/exports.ts');
  await page.evaluate(async () => void (globalThis.model = await harness.train()));
  await exportTo(page, 'tfjs', outputDir);
  const [own, exported] = await page.evaluate(
    async (bytes) => {
      const { getContext } = OffscreenCanvas.prototype;
      OffscreenCanvas.prototype.getContext = function (...parameters) {
        return this.width * this.height > 4096 * 4096 ? null : getContext.apply(this, parameters);
      };
      const photo = harness.fromBase64(bytes);
      return [await model.predict(photo), ...(await harness.snippetScores('/exported/', [photo]))];
    },
    (await blots(1, 70, 5000, 3600).jpeg().toBuffer()).toString('base64'),
  );
  expect(exported.score).toBeCloseTo(own.score, 1);
});
