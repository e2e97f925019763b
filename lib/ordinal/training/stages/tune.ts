/** The fine-tuning stage: trains the later layers, from a checkpoint if there is one, and fits a new head on them. */
import { sha256 } from '../../files/hash';
import type { Variation } from '../../images/augment';
import { partView } from '../../inference/view';
import { AUGMENTATION_OF } from '../../math/changes';
import { phi } from '../../math/phi';
import { batchSizeFor } from '../batch-size';
import { fineTune, type Checkpoint, type FineTuned } from '../fine-tune';
import { averagedWith, refitHead } from '../head/fit';
import type { PlannedTuning } from '../parts';
import { holdOutOf } from '../plan';
import { fitPart } from './tabulate';
import type { Dataset, FittedPart, Run } from './types';

export async function tuningStage(
  run: Run,
  { usable, learning: task, plan, views, ignored }: Dataset,
  start: FittedPart,
  { backbone, recipe: tuning, phase, tuned: { part } }: PlannedTuning,
): Promise<FineTuned> {
  const { workspace, meter } = run;
  const [split] = plan.splits;
  const { augmentation } = run.settings;
  const geometric = views.list.filter(({ change }) => AUGMENTATION_OF[change] === 'geometry');
  const variation: Variation = {
    mirror: part.mirrored,
    geometry: augmentation.geometry ?? geometric.every(({ change }) => ignored.includes(change)),
  };
  const seen = [run.signature, await run.signatureOfPart(part), usable.map(({ hash }) => hash)];
  const facts = [seen, task, split, tuning, variation];
  const signature = await sha256(new Blob([JSON.stringify(facts)]));
  const { weights, evenWeights, scores, trained } = start.fitted;
  const result = await fineTune({
    kernels: run.device.kernels,
    backbone,
    tuning,
    task,
    split,
    variation,
    batchSize: batchSizeFor(run, part),
    quick: {
      standard: start.standard,
      weights: evenWeights ?? weights,
      scores: scores.map((score) => phi(trained, score)),
    },
    resume: run.resume ?? (await workspace?.getCheckpoint<Checkpoint>(signature)),
    raster: async (row) => partView(await run.inputs.raster(usable[row]), part),
    onStep: (done, total, curve) => {
      meter.curve = curve;
      meter.report(phase, done, total);
    },
    onEpoch: async (checkpoint) => {
      run.onCheckpoint(checkpoint);
      await workspace?.putCheckpoint(signature, checkpoint);
    },
  });
  meter.curve = result.curve;
  return result;
}

export function refitStage(
  run: Run,
  dataset: Dataset,
  start: FittedPart,
  { tuned }: PlannedTuning,
  { backbone, head }: NonNullable<FineTuned['tuned']>,
): Promise<FittedPart> {
  return fitPart(
    run,
    dataset,
    { ...tuned, part: { ...tuned.part, backbone } },
    undefined,
    async (table, onProgress) => {
      // Tuning makes every feature follow the labels that it saw, so their relevance is the one that they had before.
      const evidence = start.fitted.evidence.slice(0, 2);
      const refitted = await refitHead(table, holdOutOf(dataset.plan), dataset.learning, evidence, onProgress);
      return head ? averagedWith(refitted, head, table) : refitted;
    },
  );
}
