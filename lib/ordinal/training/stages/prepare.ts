/** The first stage: hashes the pictures, and fetches and opens what the run needs. */
import { sha256 } from '../../files/hash';
import { chunks } from '../../math/numbers';
import type { Sample, TrainingRequest } from '../../math/types';
import { architectureOf, isOwn } from '../../models/backbone';
import { largestBatch } from '../batch-size';
import { epochsFor } from '../fine-tune';
import { Pictures, type HashedSample } from '../pictures';
import { ProgressMeter, type Part } from '../progress';
import type { Recipe, Tuning } from '../recipe';
import { startOf } from '../start';
import { Workspace } from '../workspace';
import type { Run, RunOptions } from './types';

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

async function withHashes(all: readonly Sample[], meter: ProgressMeter): Promise<HashedSample[]> {
  const samples: HashedSample[] = [];
  for (const batch of chunks(all, 8)) {
    meter.report('loading', samples.length, all.length);
    // A file that cannot be read has no hash to give. Decoding it will say why.
    const hashes = await Promise.all(batch.map(({ hash, image, name }) => hash ?? sha256(image).catch(() => name)));
    samples.push(...batch.map((sample, i) => ({ ...sample, hash: hashes[i] })));
  }
  return samples;
}

export async function openRun(request: TrainingRequest, options: RunOptions, recipe: Recipe): Promise<Run> {
  const { device, models, memoryFaults, onProgress } = options;
  const startedAt = performance.now();
  const meter = new ProgressMeter(onProgress);
  meter.backend = device.name;
  const samples = await withHashes(request.samples, meter);
  const start = await startOf(request, samples, recipe, models, device);
  const { backbone, preprocessing } = start;
  // A stock backbone takes one picture at a time.
  const largest = isOwn(backbone) ? largestBatch(device.kernels, architectureOf(backbone), preprocessing) : 1;
  const batchSize = Math.max(1, largest >> memoryFaults);
  const pictures = new Pictures(preprocessing, start.finder, recipe.tuning !== undefined);
  const workspace = request.workspace === undefined ? undefined : new Workspace(request.workspace, start.signature);
  await workspace?.dropOtherFeatures();
  meter.expect(expectedWork(samples.length, preprocessing.mirrored, recipe.tuning));
  return { ...options, request, samples, start, batchSize, pictures, meter, workspace, startedAt };
}

export function closeRun({ start, workspace }: Run): void {
  start.finder?.dispose();
  workspace?.close();
}
