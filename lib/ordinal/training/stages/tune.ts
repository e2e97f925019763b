/** The fine-tuning stage: trains the later layers, from a checkpoint if there is one. */
import { sha256 } from '../../files/hash';
import { phi } from '../../math/phi';
import type { OwnBackbone } from '../../models/backbone';
import { fineTune, type Checkpoint, type FineTuned } from '../fine-tune';
import { DEFAULT_AUGMENTATION, type Tuning } from '../recipe';
import type { Candidate, Dataset, Run } from './types';

export async function tuningStage(
  run: Run,
  { usable, task, plan }: Dataset,
  quick: Candidate,
  backbone: OwnBackbone,
  tuning: Tuning,
): Promise<FineTuned> {
  const { workspace, meter } = run;
  const [split] = plan.splits;
  const augmentation = { ...DEFAULT_AUGMENTATION, ...run.request.augmentation };
  // Stored checkpoints are found by this list, so neither its order nor that of its fields may change.
  const facts = [run.start.signature, usable.map(({ hash }) => hash), task, split, tuning, augmentation];
  const signature = await sha256(new Blob([JSON.stringify(facts)]));
  const { weights, evenWeights, scores, trained } = quick.fitted;
  const result = await fineTune({
    kernels: run.device.kernels,
    backbone,
    tuning,
    task,
    split,
    augmentation,
    batchSize: run.batchSize,
    quick: {
      standard: quick.standard,
      weights: evenWeights ?? weights,
      scores: scores.map((score) => phi(trained, score)),
    },
    resume: run.resume ?? (await workspace?.getCheckpoint<Checkpoint>(signature)),
    raster: (row) => run.pictures.raster(usable[row]),
    onStep: (done, total, curve) => {
      meter.curve = curve;
      meter.report('tuning', done, total);
    },
    onEpoch: async (checkpoint) => {
      run.onCheckpoint(checkpoint);
      await workspace?.putCheckpoint(signature, checkpoint);
    },
  });
  meter.curve = result.curve;
  return result;
}
