/** The fine-tuning stage: trains the later layers, from a checkpoint if there is one. */
import { sha256 } from '../../files/hash';
import { partView } from '../../inference/view';
import { DEFAULTS } from '../../math/defaults';
import { phi } from '../../math/phi';
import type { OwnBackbone } from '../../models/backbone';
import { fineTune, type Checkpoint, type FineTuned } from '../fine-tune';
import { sameSize } from '../pictures';
import type { Tuning } from '../recipe';
import { batchSizeFor } from './prepare';
import type { Dataset, FittedPart, Run } from './types';

export async function tuningStage(
  run: Run,
  { usable, learning: task, plan }: Dataset,
  start: FittedPart,
  backbone: OwnBackbone,
  tuning: Tuning,
): Promise<FineTuned> {
  const { workspace, meter } = run;
  const { main, input, signature: quick, signatureOf } = run.start;
  const [split] = plan.splits;
  const augmentation = { ...DEFAULTS.augmentation, ...run.request.augmentation };
  // Stored checkpoints are found by this list, so neither its order nor that of its fields may change.
  const seen = sameSize(input, run.start.preprocessing) ? quick : `${quick} ${await signatureOf(main)}`;
  const facts = [seen, usable.map(({ hash }) => hash), task, split, tuning, augmentation];
  const signature = await sha256(new Blob([JSON.stringify(facts)]));
  const { weights, evenWeights, scores, trained } = start.fitted;
  const result = await fineTune({
    kernels: run.device.kernels,
    backbone,
    tuning,
    task,
    split,
    augmentation,
    batchSize: batchSizeFor(run, main),
    quick: {
      standard: start.standard,
      weights: evenWeights ?? weights,
      scores: scores.map((score) => phi(trained, score)),
    },
    resume: run.resume ?? (await workspace?.getCheckpoint<Checkpoint>(signature)),
    raster: async (row) => partView(await run.inputs.raster(usable[row]), main),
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
