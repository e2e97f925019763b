import { expect, test, vi } from 'vitest';
import { binary } from '../../../../scripts/testing/binaries';
import { startWasm } from '../../backends/wasm/kernels';
import { confusionOf, costOf } from '../../math/metrics';
import { clamp, dot, range, rank } from '../../math/numbers';
import { around, seeded } from '../../math/random';
import { fitThresholds } from '../../math/thresholds';
import { planSplits } from '../plan';
import { fitForMetric } from './choose-loss';
import { FeatureTable } from './table';

const bytes = await binary('kernels.wasm');
vi.stubGlobal('fetch', async () => new Response(bytes));
const kernels = await startWasm('http://localhost/');
const WIDTH = 400;
const LEVELS = 5;

function pictures(count: number, seed: number) {
  const random = seeded(seed);
  const rows = range(count).map(() => {
    const quality = 5 * random() - 0.5;
    const features = new Float32Array(WIDTH).map((_, i) => around(random, 2) + (i < 40 ? quality : 0));
    return { features, setsStandard: true, level: clamp(Math.round(quality + around(random, 0.6)), 0, LEVELS - 1) };
  });
  return { rows, levels: rows.map(({ level }) => level) };
}

const known = pictures(400, 1);
const fresh = pictures(2000, 2);
const table = await FeatureTable.from(kernels, WIDTH, known.rows);
const plan = planSplits(
  known.levels.map((level, row) => ({ level, hash: `${row}` })),
  0,
);

async function confusionUnder(metric) {
  const task = { levels: known.levels, levelCount: LEVELS, metric, seed: 0 };
  const { head, scores, trained } = (await fitForMetric(table, plan, task, () => undefined)).fitted;
  const thresholds = fitThresholds({ scores, truths: known.levels }, metric, trained);
  const answers = fresh.rows.map(({ features }) => rank(thresholds, head.bias + dot(head.kernel, features)));
  return confusionOf(fresh.levels, answers, LEVELS);
}

const plain = await confusionUnder('mae');

test('`within 1` does not give up the outer levels where that saves next to nothing', async () => {
  const within = await confusionUnder({ within: 1 });
  expect(costOf(within, 'mae')).toBeLessThan(1.15 * costOf(plain, 'mae'));
  expect(costOf(within, { within: 1 })).toBeLessThan(costOf(plain, { within: 1 }) + 0.003);
});

test.each([
  ['that rise', (truth, answer) => (answer < truth ? 5 : 1) * Math.abs(answer - truth)],
  ['that are flat', (truth, answer) => (answer < truth ? 5 : Math.sign(answer - truth))],
])('uneven costs %s are lowered by a fifth', async (_, cost) => {
  const metric = { costs: range(LEVELS).map((truth) => range(LEVELS).map((answer) => cost(truth, answer))) };
  expect(costOf(await confusionUnder(metric), metric)).toBeLessThan(0.8 * costOf(plain, metric));
});
