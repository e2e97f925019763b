import { expect, test, vi } from 'vitest';
import { binary } from '../../../../scripts/testing/binaries';
import { dot, mean, range } from '../../math/numbers';
import { around, seeded } from '../../math/random';
import { startWasm } from '../../backends/wasm/kernels';
import { planSplits } from '../plan';
import { averagedWith, fitHead, refitHead } from './fit';
import { FeatureTable } from './table';

const bytes = await binary('kernels.wasm');
vi.stubGlobal('fetch', async () => new Response(bytes));
const kernels = await startWasm('http://localhost/');
const WIDTH = 2000;
const ROWS = 100;
const LEVELS = 5;
const levels = range(ROWS).map((row) => row % LEVELS);

/** The first `telling` features follow the level, and the rest are noise. */
function picturesWith(telling: number, seed: number) {
  const random = seeded(seed);
  return levels.map((level) => new Float32Array(WIDTH).map((_, i) => around(random, 2) + (i < telling ? level : 0)));
}

function tableOf(pictures: Float32Array[]) {
  const rows = pictures.map((features) => ({ features, setsStandard: true }));
  return FeatureTable.from(kernels, WIDTH, rows);
}

const task = { levels, levelCount: LEVELS, metric: 'mae' as const, seed: 0 };
const plan = planSplits(
  levels.map((level, row) => ({ level, hash: String(row) })),
  0,
);
const fit = async (pictures, options = {}) => fitHead(await tableOf(pictures), plan, task, () => undefined, options);
const refit = async (pictures, evidence) => refitHead(await tableOf(pictures), plan, task, evidence, () => undefined);

const errorOf = (scores: number[]) => mean(scores.map((score, row) => Math.abs(score - levels[row])));

test('a few telling features among many are found, which an even penalty does not manage', async () => {
  const pictures = picturesWith(10, 1);
  const fitted = await fit(pictures);
  const evidence = fitted.evidence.map(({ rows, relevance }) => ({ rows, relevance: relevance.map(() => 1) }));
  const onNew = ({ head }) => errorOf(picturesWith(10, 2).map((features) => head.bias + dot(head.kernel, features)));
  expect(onNew(fitted)).toBeLessThan(0.4);
  expect(onNew(await refit(pictures, evidence))).toBeGreaterThan(0.7);
});

test('noise earns no good figure, as no fold takes its relevances from the pictures that judge it', async () => {
  const pictures = picturesWith(0, 3);
  const { scores, evidence } = await fit(pictures);
  // Always answering the middle level errs by 1.2.
  expect(errorOf(scores)).toBeGreaterThan(1.17);
  const leaky = evidence.map(({ rows }) => ({ rows, relevance: evidence[0].relevance }));
  expect(errorOf((await refit(pictures, leaky)).scores)).toBeLessThan(1.17);
});

test('the average of two heads scores midway between them, on its own rows and on new pictures', async () => {
  const pictures = picturesWith(10, 4);
  const fitted = await fit(pictures, { phiLearns: false });
  const other = { kernel: new Float32Array(WIDTH).map((_, i) => (i < 20 ? 0.1 : 0)), bias: 3 };
  const averaged = await averagedWith(fitted, other, await tableOf(pictures));
  const score = ({ kernel, bias }, features) => bias + dot(kernel, features);
  pictures.forEach((features, row) =>
    expect(averaged.scores[row]).toBeCloseTo((fitted.scores[row] + score(other, features)) / 2, 3),
  );
  for (const features of picturesWith(10, 5))
    expect(score(averaged.head, features)).toBeCloseTo((score(fitted.head, features) + score(other, features)) / 2, 3);
});
