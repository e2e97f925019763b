/** Fine-tunes a backbone's later blocks. Each epoch is seeded by its number, so a resumed run ends as a whole one. */
import { f16round } from '@petamoriken/float16';
import { adamCorrection } from '../math/adam';
import type { OwnBackbone } from '../models/backbone';
import { chunks, clamp, mean, pick } from '../math/numbers';
import { seeded, shuffled } from '../math/random';
import { levelOf } from '../math/scale';
import type { Standard } from '../math/standardise';
import type { CurvePoint } from '../math/types';
import type { Head } from '../files/model-file';
import { augment, type Variation } from '../images/augment';
import { toBatch, type Raster } from '../images/raster';
import { TUNING_KERNELS, type Kernels } from '../backends/kernels';
import { layerWeights, type Weights } from '../models/weights';
import { TrainableLayers, type LayersState } from '../models/trainable-layers';
import { featuresOf } from '../inference/view';
import type { Task } from './head/fit';
import { objectiveOf } from './head/objective';
import type { Split } from './plan';
import type { Tuning } from './recipe';
import { headOf, startHead, TuningHead, type HeadState } from './tuning-head';

const WARM_UP = 0.1;
/**
 * A shorter run has no time to recover from full steps, so its rate falls with its length, to the least share. Nor has its
 * head the time to grow to its full size.
 */
const LONG_RUN_STEPS = 400;
const LEAST_RATE_SHARE = 0.2;
/** The live curve looks at no more of the hold-out than this, to keep its cost near a tenth of the run's. */
const CURVE_PICTURES = 128;

export interface Checkpoint {
  /** The trainable layers, under the name that stored checkpoints have. */
  readonly tail: LayersState;
  readonly head: HeadState;
  /** From epoch 0 to the last finished one. */
  readonly curve: CurvePoint[];
}

export interface FineTuning {
  readonly kernels: Kernels;
  readonly backbone: OwnBackbone;
  readonly tuning: Tuning;
  readonly task: Task;
  readonly split: Split;
  readonly variation: Variation;
  readonly batchSize: number;
  /** The quick stage: its standard, the head to start from, on standardised features, and its out-of-sample scores after φ. */
  readonly quick: { standard: Standard; weights: Float32Array; scores: readonly number[] };
  readonly resume?: Checkpoint;
  raster(row: number): Promise<Raster>;
  onStep(done: number, total: number, curve: CurvePoint[]): void;
  onEpoch(checkpoint: Checkpoint): Promise<void>;
}

export interface FineTuned {
  /** Rounded as the model file stores it, and only a long run has a head. Absent if epoch 1 diverged. */
  readonly tuned?: { backbone: OwnBackbone; head?: Head };
  readonly curve: CurvePoint[];
  /** The epoch in which the numbers stopped being finite, if they did. */
  readonly divergedAt?: number;
}

export function epochsFor({ epochs, maxViews }: Tuning, pictures: number): number {
  return clamp(Math.round(maxViews / pictures), 1, epochs);
}

function scheduleOf(
  tuning: Tuning,
  pictures: number,
  largestBatch: number,
): Record<'batchSize' | 'steps' | 'total', number> {
  const batchSize = Math.min(largestBatch, pictures);
  const steps = Math.floor(pictures / batchSize);
  return { batchSize, steps, total: steps * epochsFor(tuning, pictures) };
}

/** A long run gains from teaching every feature, and a short one from starting near the best head. */
export function startsFromEvenHead(tuning: Tuning, pictures: number, largestBatch: number): boolean {
  return scheduleOf(tuning, pictures, largestBatch).total >= LONG_RUN_STEPS;
}

function weightsOf(planes: Float32Array): Float32Array {
  return planes.subarray(0, planes.length / 3);
}

function withTrained({ kind, weights }: OwnBackbone, layers: LayersState): OwnBackbone {
  const tuned = Object.entries(layers).map(([name, planes]) =>
    layerWeights(weights, name, weightsOf(planes).map(f16round)),
  );
  return { kind, weights: Object.assign({}, weights, ...tuned) as Weights };
}

/** The largest float16 is 65,504. NaN fails the comparison too. */
function isStorable(layers: LayersState): boolean {
  return Object.values(layers).every((planes) => weightsOf(planes).every((value) => Math.abs(value) <= 65504));
}

export async function fineTune(job: FineTuning): Promise<FineTuned> {
  const { tuning, split, quick, task } = job;
  const { levels, levelCount, seed } = task;
  const { batchSize, steps, total } = scheduleOf(tuning, split.fit.length, job.batchSize);
  const rate = tuning.rate * clamp(total / LONG_RUN_STEPS, LEAST_RATE_SHARE, 1);
  const watched = shuffled(split.validation, seeded(seed)).slice(0, CURVE_PICTURES);
  const error = (score: number, row: number): number => Math.abs(levelOf(score, levelCount) - levels[row]);
  const rasters = (rows: readonly number[]): Promise<Raster[]> => Promise.all(rows.map(job.raster));

  let good = job.resume;
  let curve = good?.curve ?? [{ epoch: 0, validation: mean(watched.map((row) => error(quick.scores[row], row))) }];
  const { slope } = objectiveOf(task.metric, pick(levels, split.fit), levelCount);
  const state = good ? structuredClone(good.head) : startHead(quick.weights, mean(pick(levels, split.fit)));
  const head = new TuningHead(state, quick.weights, quick.standard, slope);
  job.kernels.selfTest(TUNING_KERNELS, batchSize);
  const layers = new TrainableLayers(job.kernels, job.backbone, tuning.firstBlock, good?.tail);

  /** The mean error on the pictures as they were seen, or NaN as soon as a score is not finite. */
  async function runEpoch(epoch: number): Promise<number> {
    const random = seeded(seed, epoch);
    const errors: number[] = [];
    for (const [index, rows] of chunks(shuffled(split.fit, random), batchSize).slice(0, steps).entries()) {
      const step = (epoch - 1) * steps + index + 1;
      const along = (step - 0.5) / total;
      const size = rate * Math.min(along / WARM_UP, (1 - along) / (1 - WARM_UP)) * adamCorrection(step);
      const views = (await rasters(rows)).map((raster) => augment(raster, job.variation, random));
      await layers.step(toBatch(views), size, (features) => {
        const { scores, featureGradient } = head.learn(features, pick(levels, rows), size, random);
        errors.push(...scores.map((score, i) => (Number.isFinite(score) ? error(score, rows[i]) : NaN)));
        return featureGradient;
      });
      if (errors.slice(-rows.length).some(Number.isNaN)) return NaN;
      job.onStep(step, total, curve);
    }
    return mean(errors);
  }

  async function watchedError(): Promise<number> {
    const errors: number[] = [];
    for (const rows of chunks(watched, batchSize)) {
      const features = await featuresOf(layers.network, await rasters(rows), false);
      errors.push(...rows.map((row, i) => error(head.score(features[i]), row)));
    }
    return mean(errors);
  }

  const result = (): FineTuned => ({
    tuned: good && {
      backbone: withTrained(job.backbone, good.tail),
      head: (curve.length - 1) * steps >= LONG_RUN_STEPS ? headOf(good.head, quick.standard) : undefined,
    },
    curve,
  });

  try {
    for (let epoch = curve.length; epoch * steps <= total; epoch++) {
      const point = { epoch, training: await runEpoch(epoch), validation: await watchedError() };
      const reached = await layers.state();
      if (Number.isNaN(point.training + point.validation) || !isStorable(reached)) {
        return { ...result(), divergedAt: epoch };
      }
      curve = [...curve, point];
      good = { tail: reached, head: structuredClone(head.state), curve };
      await job.onEpoch(good);
      job.onStep(epoch * steps, total, curve);
    }
    return result();
  } finally {
    layers.dispose();
  }
}
