/** Many heads on one set of features. This uses the library's parts directly, since its API offers only the best. */
import { startDevice } from '../../lib/ordinal/backends/device';
import { findersOn } from '../../lib/ordinal/finders/finders';
import { confusionOf, costOf } from '../../lib/ordinal/math/metrics';
import { pick, range, rank } from '../../lib/ordinal/math/numbers';
import { seeded, shuffled } from '../../lib/ordinal/math/random';
import type { Metric } from '../../lib/ordinal/math/types';
import { featureCountOf } from '../../lib/ordinal/models/backbone';
import { conclude } from '../../lib/ordinal/training/conclude';
import { extract } from '../../lib/ordinal/training/features';
import { fitForMetric } from '../../lib/ordinal/training/head/choose-loss';
import { preconditionerOf } from '../../lib/ordinal/training/head/preconditioner';
import { FeatureTable } from '../../lib/ordinal/training/head/table';
import type { HashedSample } from '../../lib/ordinal/training/pictures';
import { planSplits } from '../../lib/ordinal/training/plan';
import { RECIPES } from '../../lib/ordinal/training/recipe';
import { openRun } from '../../lib/ordinal/training/stages/prepare';
import { readRows, type Draw, type Row } from './data';
import { rivalAnswers, rivalsFor } from './rival-heads';

/** Each seed draws this share of the training rows, so that the spread holds the luck of the data. */
const DRAWN = 0.8;

/** Under the uneven costs, an answer that is too low costs so many times as much as one that is too high. */
const TOO_LOW = 4;

/** By head, its cost under each metric. */
export type Costs = Record<string, number[]>;

/** The training rows, and then those of `val.zip` as a test split. */
async function samplesOf({ set, rows, judged }: Draw): Promise<HashedSample[]> {
  const training = await readRows(`${set}/train.zip`, rows);
  const test = await readRows(`${set}/val.zip`, judged);
  const all: Row[] = [...training, ...test];
  const lowest = Math.min(...all.map(({ columns }) => Number(columns.label)));
  return all.map(({ columns: { file, label, subject }, image }, row) => ({
    name: file,
    hash: String(row),
    image,
    subject,
    level: Number(label) - lowest,
    split: row < training.length ? 'train' : 'test',
  }));
}

export async function compareHeads(
  draw: Draw,
  backend: 'webgl' | 'wasm',
  given: Record<string, Metric>,
  seeds: number,
): Promise<Costs[]> {
  const device = await startDevice(backend, '/sdk/');
  const { kernels } = device;
  const all = await samplesOf(draw);
  const levelCount = 1 + Math.max(...all.map(({ level }) => level));
  const uneven = range(levelCount).map((truth) =>
    range(levelCount).map((answer) => Math.max(answer - truth, TOO_LOW * (truth - answer))),
  );
  const metrics = { ...given, uneven: { costs: uneven } };
  const unheard = async (): Promise<void> => undefined;
  const engine = { device, finders: findersOn(device, '/models/'), models: '/models/', memoryFaults: 0 };
  const listeners = { onProgress: unheard, onQuickModel: unheard, onCheckpoint: unheard };
  const run = await openRun({ samples: all, scale: { levels: [] } }, { ...engine, ...listeners }, RECIPES.quick);
  const vectors = new Map<HashedSample, Float32Array>();
  for await (const { sample, features } of extract(run, run.parts.quick.part, run.pictures, all)) {
    if (!(features instanceof Float32Array)) throw features;
    vectors.set(sample, features);
  }

  async function* rowsOf(
    samples: readonly HashedSample[],
  ): AsyncGenerator<{ features: Float32Array; setsStandard: boolean }> {
    for (const sample of samples)
      yield { features: vectors.get(sample) as Float32Array, setsStandard: sample.split === 'train' };
  }

  const results: Costs[] = [];
  for (const seed of range(seeds)) {
    const training = shuffled(
      all.filter(({ split }) => split === 'train'),
      seeded(seed),
    );
    const drawn = training.slice(0, DRAWN * training.length);
    const asked = all.filter(({ split }) => split === 'test');
    const samples = [...drawn, ...asked];
    const levels = samples.map(({ level }) => level);
    const table = await FeatureTable.from(kernels, featureCountOf(run.backbone), rowsOf(samples));
    const plan = planSplits(samples, seed);
    const costs: Costs = {};
    const judge = (name: string, answers: readonly number[]): void => {
      const confusion = confusionOf(pick(levels, plan.test), answers, levelCount);
      costs[name] = Object.values(metrics).map((metric) => costOf(confusion, metric));
    };
    const ours = async (name: string, metric: Metric, phiLearns?: boolean): Promise<void> => {
      const task = { levels, levelCount, metric, seed };
      const { fitted } = await fitForMetric(table, plan, task, () => undefined, { phiLearns });
      const thresholds =
        phiLearns === undefined
          ? conclude({ ...fitted, distances: table.distances }, plan, task, {
              scale: { levels: range(levelCount).map((level) => ({ label: `${level}` })) },
            }).thresholds
          : fitted.trained;
      judge(
        name,
        plan.test.map((row) => rank(thresholds, fitted.scores[row])),
      );
    };

    const features = { table, levels, levelCount, preconditioner: await preconditionerOf(table, seeded(seed)) };
    for (const [name, rival] of Object.entries(rivalsFor(levelCount))) {
      judge(name, await rivalAnswers(rival, features, plan.splits[0], plan.test));
    }
    await ours('Rung, `mae`, no φ', 'mae', false);
    await ours('Rung, `mae`, φ trained', 'mae', true);
    for (const [name, metric] of Object.entries(metrics)) await ours(`Rung, \`${name}\``, metric);
    features.preconditioner.dispose();
    table.dispose();
    results.push(costs);
  }
  return results;
}
