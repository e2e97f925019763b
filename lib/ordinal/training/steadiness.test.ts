import sharp from 'sharp';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { blotSamples, scale } from '../../../scripts/testing/blots';
import { drawnBars, drawnSet } from '../../../scripts/testing/drawn';
import { rung } from '../../../scripts/testing/node-library';
import { mean } from '../math/numbers';

const QUICK = { effort: 'quick', inputSize: 64 } as const;
const heeded = ({ report: { steadiness } }) => [
  ...(steadiness.mirrored ? [] : ['mirror']),
  ...steadiness.changes.flatMap(({ change, ignored }) => (ignored ? [] : change)),
];
const errorOn = async (model, samples) => (await rung.evaluateModel(model, samples)).figures.mae;
const predictAll = (model, samples) => Promise.all(samples.map(({ image }) => model.predict(image)));
const edited = (samples, edit) =>
  Promise.all(
    samples.map(async (sample) => {
      const bytes = sample.image instanceof Blob ? await sample.image.arrayBuffer() : sample.image;
      return { ...sample, image: await edit(sharp(bytes)).png().toBuffer() };
    }),
  );

test.each([
  ['needle', 'mirror'],
  ['size', 'further'],
] as const)('where a %s is the label, the data keeps "%s" from being ignored', async (kind, change) => {
  const model = await rung.train({ ...QUICK, ...drawnSet(kind, 100, 0) });
  expect(heeded(model)).toContain(change);
  expect(heeded(model)).not.toContain('warmer');
  expect(await errorOn(model, drawnSet(kind, 40, 1).samples)).toBeLessThanOrEqual(0.15);
  model.dispose();
});

test('an explicit augmentation wins over the data', async () => {
  const model = await rung.train({
    ...QUICK,
    ...drawnSet('needle', 60, 0),
    augmentation: { mirror: true, sharpness: false },
  });
  expect(heeded(model)).toEqual(['blurred', 'noisy', 'compressed']);
  model.dispose();
});

test('numbers in wide bands are covered, where look-alike pictures differ by their number alone', async () => {
  const model = await rung.train({ ...QUICK, ...drawnBars('plain bar', 300, 0) });
  const { inUnit } = await rung.evaluateModel(model, drawnBars('plain bar', 150, 1).samples);
  expect(model.report.inUnit.coverage).toBeGreaterThan(0.8);
  expect(inUnit.coverage).toBeGreaterThan(0.85);
  model.dispose();
});

let samples, others, model;
beforeAll(async () => {
  [samples, others] = [await blotSamples(90, 0), await blotSamples(30, 500)];
  model = await rung.loadModel(await (await rung.train({ ...QUICK, scale, samples })).save());
}, 60_000);
afterAll(() => model.dispose());

const dim = (picture) => picture.linear(0.6, 0);
const green = (picture) => picture.linear([0.75, 1.1, 0.6], [0, 0, 0]);
const NET = Buffer.from(
  '<svg width="96" height="64"><path d="M0 32h96" stroke="#f0f" stroke-width="64" stroke-dasharray="2 3"/></svg>',
);
const bordered = (side: number) => (picture) =>
  picture.extend({ top: side, bottom: side, left: side, right: side, background: '#333' });

test('the score is steadier in other light than without the views, and more so with pictures from there', async () => {
  const [options, fresh] = [{ ...QUICK, ...drawnSet('size', 100, 0) }, drawnSet('size', 20, 1).samples];
  async function shiftOf(of, edit) {
    const [before, after] = [await predictAll(of, fresh), await predictAll(of, await edited(fresh, edit))];
    return mean(before.map(({ score }, i) => Math.abs(score - after[i].score)));
  }
  const unlabelled = [
    { name: 'torn.png', image: new Blob(['torn']) },
    ...(await edited(drawnSet('size', 12, 2).samples, green)),
  ];
  const plain = await rung.train({ ...options, augmentation: { colour: false } });
  const usual = await rung.train(options);
  const prepared = await rung.train({ ...options, unlabelled });
  expect(await shiftOf(usual, dim)).toBeLessThan(0.7 * (await shiftOf(plain, dim)));
  expect(await shiftOf(prepared, green)).toBeLessThan(0.8 * (await shiftOf(usual, green)));
  for (const each of [plain, usual, prepared]) each.dispose();
}, 60_000);

test('a stranger gets flat probabilities and the whole scale, and is counted', async () => {
  const strangers = drawnSet('needle', 10, 0).samples.map((sample) => ({ ...sample, level: 0 }));
  for (const { novelty, probabilities, interval } of await predictAll(model, strangers)) {
    expect(novelty).toBeGreaterThan(1);
    expect([probabilities, interval.low, interval.high]).toEqual([[1 / 3, 1 / 3, 1 / 3], 0, 2]);
  }
  const { unfamiliar } = await rung.evaluateModel(model, [...others, ...strangers]);
  expect(unfamiliar).toBe(10);
});

test('the cause is named', async () => {
  const found = await predictAll(model, await edited(others, bordered(30)));
  expect(found.filter(({ differs }) => differs === 'further').length).toBeGreaterThan(20);
});

test('adapting makes its own place familiar, and no other', async () => {
  const place = await edited(others, (picture) => picture.composite([{ input: NET }]));
  const adapted = await rung.loadModel(await (await model.adapt({ samples: place.slice(0, 20) })).save());
  const flagged = async (of, pictures) => (await predictAll(of, pictures)).filter(({ novelty }) => novelty > 1).length;
  expect(await flagged(model, place.slice(20))).toBe(10);
  expect(await flagged(adapted, place.slice(20))).toBeLessThanOrEqual(2);
  // So strange a place pushes the lowest of the old pictures far off the scale.
  expect(
    await flagged(
      adapted,
      others.filter(({ level }) => level === 2),
    ),
  ).toBe(0);
  expect(await flagged(adapted, drawnSet('needle', 10, 0).samples)).toBe(10);
  adapted.dispose();
});
