/** The first stage: hashes the pictures, and fetches and opens what the run needs. */
import { sha256 } from '../../files/hash';
import { chunks } from '../../math/numbers';
import type { Sample, TrainingRequest } from '../../math/types';
import { architectureOf, DINO_KIND, isOwn } from '../../models/backbone';
import type { Part } from '../../models/parts';
import { largestBatch } from '../batch-size';
import { epochsFor } from '../fine-tune';
import { Pictures, sameSize, type HashedSample } from '../pictures';
import { ProgressMeter, type Step } from '../progress';
import type { Recipe, Tuning } from '../recipe';
import { startOf, type Start } from '../start';
import { Workspace } from '../workspace';
import type { Run, RunOptions } from './types';

/** Against a picture's pass through MobileNet at 128 × 128: a head's fit on it, a training step on it, and DINOv2's pass. */
const WORK = { head: 0.35, step: 2.4, dino: 20, pixels: 128 * 128 };

function expectedWork(pictures: number, start: Start, tuning?: Tuning): Partial<Record<Step, number>> {
  const pass = ({ backbone, width, height }: Part): number =>
    ((backbone.kind === DINO_KIND ? WORK.dino : 1) * width * height) / WORK.pixels;
  const { main, preprocessing, input } = start;
  const { small, ...others } = start.frozen;
  const parts = {
    quick: { ...main, ...preprocessing },
    ...others,
    ...(small && !sameSize(input, preprocessing) && { small }),
    ...(tuning && { tuned: main }),
  };
  const fitted = 0.8 * pictures;
  return Object.fromEntries([
    ...Object.entries(parts).flatMap(([role, part]) => [
      [`${role}Features`, pictures * pass(part) * (part.mirrored ? 2 : 1)],
      [`${role}Head`, pictures * WORK.head * (role === 'tuned' ? 0.5 : 1)],
    ]),
    ['tuning', tuning ? WORK.step * pass(main) * fitted * epochsFor(tuning, fitted) : 0],
  ]) as Partial<Record<Step, number>>;
}

/** What runs on TensorFlow.js takes one picture at a time. */
export function batchSizeFor({ device, memoryFaults }: RunOptions, part: Part): number {
  const largest = isOwn(part.backbone) ? largestBatch(device.kernels, architectureOf(part.backbone), part) : 1;
  return Math.max(1, largest >> memoryFaults);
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
  const { device, models, onProgress } = options;
  const startedAt = performance.now();
  const meter = new ProgressMeter(onProgress);
  meter.backend = device.name;
  const samples = await withHashes(request.samples, meter);
  const start = await startOf(request, samples, recipe, models, device);
  const { preprocessing, input, finder, frozen } = start;
  const inputs = new Pictures(input, finder, Object.keys(frozen).length > 0);
  const pictures = sameSize(input, preprocessing) ? inputs : new Pictures(preprocessing, finder, false);
  const workspace = request.workspace === undefined ? undefined : new Workspace(request.workspace, start.signature);
  await workspace?.dropOtherFeatures();
  meter.expect(expectedWork(samples.length, start, recipe.tuning));
  return { ...options, request, samples, start, pictures, inputs, meter, workspace, startedAt };
}

export function closeRun({ start, workspace }: Run): void {
  start.finder?.dispose();
  workspace?.close();
}
