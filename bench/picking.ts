/** The pictures that Rate picks, beside random ones, after a build: `tsx bench/picking.ts DATA [set …]`. See docs/benchmarks.md. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Embedding } from '../lib/ordinal/math/embedding';
import { deviation, mean, range } from '../lib/ordinal/math/numbers';
import { pickToRate } from '../lib/ordinal/math/picking';
import { seeded, shuffled } from '../lib/ordinal/math/random';
import { embedPictures } from '../lib/ordinal/workers/embed';
import { isPickedTurn } from '../lib/studio/project/rating-queue';
import { rung } from '../scripts/testing/node-library';
import { table } from './table';

const POOL = 1000;
const JUDGED = 300;
const DRAWS = 10;
const COUNTS = [30, 100];

const [data, ...named] = process.argv.slice(2);
if (!data) throw new Error('Give the folder that holds the sets.');

/** As Rate takes turns. */
function pickedOrder(embedding: Embedding, seed: number): number[] {
  const random = seeded(seed);
  const rated = [] as number[];
  for (const turn of range(Math.max(...COUNTS))) {
    const waiting = range(embedding.own.length).filter((row) => !rated.includes(row));
    rated.push(isPickedTurn(turn) ? pickToRate(embedding, rated, waiting, random) : shuffled(waiting, random)[0]);
  }
  return rated;
}

const row = table(`MAE in levels on val.zip, over ${DRAWS} draws`, [
  'set',
  'ratings',
  'random',
  'picked',
  'ratio ± its standard error',
  'reported when picked',
]);
for (const set of named.length > 0 ? named : ['avocado', 'coffee', 'websites', 'appa']) {
  const workspace = mkdtempSync(join(tmpdir(), 'rung-picking-'));
  const { samples, scale } = await rung.readSamples([join(data, set, 'train.zip'), join(data, set, 'val.zip')]);
  const pool = samples.filter(({ split }) => split !== 'validation').slice(0, POOL);
  const judged = samples.filter(({ split }) => split === 'validation').slice(0, JUDGED);
  if (judged.length === 0) throw new Error(`${set} has no pictures to judge by.`);
  const { embedding } = await embedPictures(pool, {});

  async function errorsOf(order: readonly number[], picks: boolean): Promise<{ real: number; reported: number }> {
    const rated = order.map((each, turn) => ({ ...pool[each], trainOnly: picks && isPickedTurn(turn) }));
    const all = [...rated, ...judged.map((sample) => ({ ...sample, split: 'test' as const }))];
    const model = await rung.train({ samples: all, scale, effort: 'quick', workspace });
    model.dispose();
    return { real: model.report.test?.figures.mae ?? NaN, reported: model.report.figures.mae };
  }
  const orders = range(DRAWS).map((draw) => [
    shuffled(range(pool.length), seeded(draw, 1)),
    pickedOrder(embedding, draw),
  ]);
  for (const count of COUNTS) {
    const random: number[] = [];
    const picked: number[] = [];
    const reported: number[] = [];
    for (const [byChance, byPick] of orders) {
      random.push((await errorsOf(byChance.slice(0, count), false)).real);
      const errors = await errorsOf(byPick.slice(0, count), true);
      picked.push(errors.real);
      reported.push(errors.reported);
    }
    const error = Math.hypot(deviation(random), deviation(picked)) / Math.sqrt(DRAWS - 1) / mean(random);
    const [a, b, c] = [random, picked, reported].map((each) => mean(each).toFixed(3));
    row(set, count, a, b, `${(mean(picked) / mean(random)).toFixed(2)} ± ${error.toFixed(2)}`, c);
  }
  await rung.clearWorkspace(workspace);
  rmSync(workspace, { recursive: true });
}
