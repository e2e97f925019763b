/** The stages of a run, in order: the quick model, then fine-tuning if the effort asks for it, and the better of the two. */
import type { Note, TrainingRequest } from '../math/types';
import { isOwn } from '../models/backbone';
import { divergedNote, FROZEN, TOO_FEW_TO_TUNE, TUNING_LOST } from './notes';
import { RECIPES, type Recipe, type Tuning } from './recipe';
import { isBetter } from './stages/candidate';
import { closeRun, openRun } from './stages/prepare';
import { quickStage } from './stages/quick';
import { refitStage } from './stages/refit';
import { reportStage } from './stages/report';
import { tuningStage } from './stages/tune';
import type { Candidate, Run, RunOptions, Trained } from './stages/types';

/** A hold-out smaller than this cannot say which stage is better. */
const MIN_HOLD_OUT = 4;

async function runStages(run: Run, tuning?: Tuning): Promise<Trained> {
  const { quick, dataset } = await quickStage(run, tuning);
  const finish = (kept: Candidate, ...notes: Note[]): Trained => reportStage(run, dataset, kept, quick, notes);
  const { backbone } = quick;
  if (!tuning) return finish(quick);
  if (!isOwn(backbone)) return finish(quick, FROZEN);
  if (dataset.plan.splits[0].judge.length < MIN_HOLD_OUT) return finish(quick, TOO_FEW_TO_TUNE);
  await run.onQuickModel(finish(quick));

  const { tuned, divergedAt } = await tuningStage(run, dataset, quick, backbone, tuning);
  const notes = divergedAt === undefined ? [] : [divergedNote(divergedAt)];
  if (!tuned) return finish(quick, ...notes);
  const refitted = await refitStage(run, dataset, quick, tuned);
  return isBetter(refitted, quick, dataset) ? finish(refitted, ...notes) : finish(quick, ...notes, TUNING_LOST);
}

/** The request must have passed `checkRequest`. */
export async function runTraining(
  request: TrainingRequest,
  options: RunOptions,
  recipe: Recipe = RECIPES[request.effort ?? 'standard'],
): Promise<Trained> {
  const run = await openRun(request, options, recipe);
  try {
    const trained = await runStages(run, recipe.tuning);
    run.meter.report('finishing', 1, 1);
    return trained;
  } finally {
    closeRun(run);
  }
}
