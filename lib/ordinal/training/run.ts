/** A run from samples to a model: what it needs is fetched and opened here, and freed again whatever happens. */
import { chunks } from '../math/numbers';
import type { TrainingRequest } from '../math/types';
import { sha256 } from '../files/hash';
import { largestBatch } from './batch-size';
import { Workspace } from './workspace';
import { epochsFor } from './fine-tune';
import type { HashedSample } from './pictures';
import { ProgressMeter, type Part } from './progress';
import { RECIPES, type Recipe, type Tuning } from './recipe';
import { Stages, type Circumstances, type Trained } from './stages';
import { startOf } from './start';

/** The work of fitting the head on a picture, and of a training step on one, against that of finding its features. */
const WORK = { head: 0.35, step: 2.4 };

function expectedWork(pictures: number, mirrored: boolean, tuning?: Tuning): Partial<Record<Part, number>> {
  const features = pictures * (mirrored ? 2 : 1);
  const quick = { features, head: WORK.head * pictures };
  if (!tuning) return quick;
  const fitted = 0.8 * pictures;
  return {
    ...quick,
    tuning: WORK.step * fitted * epochsFor(tuning, fitted),
    tunedFeatures: features,
    tunedHead: quick.head / 2,
  };
}

export interface RunSetting extends Omit<Circumstances, 'batchSize'> {
  /** How many earlier tries ran out of memory. Each halves the batch. */
  readonly memoryFaults: number;
}

/** The order must have passed `checkRequest`. */
export async function runTraining(
  order: TrainingRequest,
  circumstances: RunSetting,
  recipe: Recipe = RECIPES[order.effort ?? 'standard'],
): Promise<Trained> {
  const startedAt = performance.now();
  const meter = new ProgressMeter(circumstances.onProgress);
  meter.backend = circumstances.device.name;
  const samples: HashedSample[] = [];
  for (const batch of chunks(order.samples, 8)) {
    meter.report('loading', samples.length, order.samples.length);
    // A file that cannot be read has no hash to give. Decoding it will say why.
    const hashes = await Promise.all(batch.map(({ hash, image, name }) => hash ?? sha256(image).catch(() => name)));
    samples.push(...batch.map((sample, i) => ({ ...sample, hash: hashes[i] })));
  }
  const start = await startOf(order, samples, recipe, circumstances.models, circumstances.device);
  const batchSize = Math.max(
    1,
    largestBatch(circumstances.device.kernels, start.preprocessing) >> circumstances.memoryFaults,
  );
  const workspace = order.workspace === undefined ? undefined : new Workspace(order.workspace, start.signature);
  try {
    await workspace?.dropOtherFeatures();
    meter.expect(expectedWork(samples.length, start.preprocessing.mirrored, recipe.tuning));
    const trained = await new Stages(
      order,
      samples,
      start,
      recipe.tuning,
      { ...circumstances, batchSize },
      meter,
      workspace,
      startedAt,
    ).finish();
    meter.report('finishing', 1, 1);
    return trained;
  } finally {
    start.finder?.dispose();
    workspace?.close();
  }
}
