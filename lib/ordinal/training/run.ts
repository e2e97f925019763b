/** The stages of a run, in order: the quick model, the other frozen parts, fine-tuning, and the blend of them. */
import type { Note, TrainingRequest } from '../math/types';
import { divergedNote, TOO_FEW_TO_TUNE } from './notes';
import { tuningOf, type PlannedPart } from './parts';
import { FINISHING } from './progress';
import type { Recipe } from './recipe';
import { blendStage } from './stages/blend';
import { objectStage } from './stages/objects';
import { openRun } from './stages/prepare';
import { quickStage, type Quick } from './stages/quick';
import { reportStage } from './stages/report';
import { frozenStage } from './stages/tabulate';
import { refitStage, tuningStage } from './stages/tune';
import type { Candidate, FittedPart, Run, RunOptions, Trained } from './stages/types';

function quickModelOf(run: Run, { quick, dataset }: Quick): Candidate {
  return blendStage(run, dataset, run.pictures.preprocessing, [quick]);
}

/** There is no result if the run must do without mirror images. */
async function runStages(run: Run): Promise<Trained | undefined> {
  const { parts } = run;
  const found = await quickStage(run, (first) => {
    const model = quickModelOf(run, first);
    return run.onQuickModel(reportStage(run, first.dataset, model, { ...model, fitted: first.quick.fitted }, []));
  });
  if (!found) return undefined;
  const { quick, dataset } = found;
  const quickModel = quickModelOf(run, found);
  const finish = (kept: Candidate, notes: readonly Note[]): Trained =>
    reportStage(run, dataset, kept, { ...quickModel, fitted: quick.fitted }, notes);
  const tuning = tuningOf(parts, dataset.plan);
  const untuned = parts.tuning && !tuning ? [TOO_FEW_TO_TUNE] : parts.notes;
  if (!tuning && !parts.alwaysBlends) return finish(quickModel, untuned);

  const frozen: FittedPart[] = [];
  async function addFrozen(list: readonly PlannedPart[]): Promise<void> {
    for (const planned of list) frozen.push(planned === parts.quick ? quick : await frozenStage(run, dataset, planned));
  }
  await addFrozen(parts.beforeTuning);
  const start = frozen.find(({ part }) => part === tuning?.start.part) ?? quick;
  const { tuned, divergedAt } = tuning ? await tuningStage(run, dataset, start, tuning) : {};
  const notes = divergedAt === undefined ? untuned : [divergedNote(divergedAt)];
  if (!tuned && !parts.alwaysBlends) return finish(quickModel, notes);

  await addFrozen(parts.afterTuning);
  const own = tuning && tuned && (await refitStage(run, dataset, start, tuning, tuned));
  const model = blendStage(run, dataset, run.inputs.preprocessing, frozen, own && { own, start });
  const lost = [own ?? [], frozen].flat().filter(({ part }) => !model.parts.includes(part));
  return finish(model, [...notes, ...lost.flatMap(({ leftOut }) => leftOut ?? [])]);
}

/** The request must have passed `checkRequest`. Without a `recipe`, its effort gives one. */
export async function runTraining(request: TrainingRequest, options: RunOptions, recipe?: Recipe): Promise<Trained> {
  let run = await openRun(request, options, recipe);
  let trained: Trained | undefined;
  try {
    if (run.settings.view === 'object') run = await objectStage(run, request.background);
    trained = await runStages(run);
  } finally {
    run.workspace?.close();
  }
  if (!trained) {
    const unmirrored = { ...request, augmentation: { ...request.augmentation, mirror: false } };
    return runTraining(unmirrored, { ...options, startedAt: run.startedAt, objects: run.objects }, recipe);
  }
  run.meter.report(FINISHING, 1, 1);
  return trained;
}
