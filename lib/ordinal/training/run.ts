/** The stages of a run, in order: the quick model, the other frozen parts, fine-tuning, and the blend of them. */
import { DEFAULTS } from '../math/defaults';
import type { Note, TrainingRequest } from '../math/types';
import { isOwn } from '../models/backbone';
import { divergedNote, EXTRA_LOST, FROZEN, TOO_FEW_TO_TUNE, TUNING_LOST } from './notes';
import { RECIPES, type Recipe, type Tuning } from './recipe';
import { blendStage } from './stages/blend';
import { frozenStage } from './stages/frozen';
import { closeRun, openRun } from './stages/prepare';
import { quickStage } from './stages/quick';
import { refitStage } from './stages/refit';
import { reportStage } from './stages/report';
import { tuningStage } from './stages/tune';
import type { Candidate, FittedPart, Run, RunOptions, Trained } from './stages/types';

/** A hold-out smaller than this cannot judge a tuned network. */
const MIN_HOLD_OUT = 4;

async function runStages(run: Run, tuning?: Tuning): Promise<Trained> {
  const { backbone, preprocessing, input, frozen: planned } = run.start;
  const { quick, dataset } = await quickStage(run, tuning);
  const quickModel = blendStage(run, dataset, preprocessing, [quick]);
  const finish = (kept: Candidate, notes: Note[] = []): Trained =>
    reportStage(run, dataset, kept, { ...quickModel, fitted: quick.fitted }, notes);
  const tooFew = dataset.plan.splits[0].judge.length < MIN_HOLD_OUT;
  const untuned = !tuning ? [] : !isOwn(backbone) ? [FROZEN] : tooFew ? [TOO_FEW_TO_TUNE] : [];
  const tunes = tuning !== undefined && isOwn(backbone) && !tooFew;
  if (!tunes && !planned.extra) return finish(quickModel, untuned);
  await run.onQuickModel(finish(quickModel));

  const extra = await frozenStage(run, dataset, quick, 'extra');
  const small = await frozenStage(run, dataset, quick, 'small');
  const start = small ?? quick;
  const { tuned, divergedAt } = tunes ? await tuningStage(run, dataset, start, backbone, tuning) : {};
  const notes = divergedAt === undefined ? untuned : [divergedNote(divergedAt)];
  if (!tuned && !extra) return finish(quickModel, notes);

  const large = await frozenStage(run, dataset, quick, 'large');
  const own = tuned && (await refitStage(run, dataset, start, tuned));
  const frozen = [extra, small, large].filter((part) => part !== undefined);
  const model = blendStage(run, dataset, input, frozen, own && { own, start });
  const lost = (fitted: FittedPart | undefined, note: Note): Note[] =>
    fitted && !model.parts.includes(fitted.part) ? [note] : [];
  return finish(model, [...notes, ...lost(own, TUNING_LOST), ...lost(extra, EXTRA_LOST)]);
}

/** The request must have passed `checkRequest`. */
export async function runTraining(
  request: TrainingRequest,
  options: RunOptions,
  recipe: Recipe = RECIPES[request.effort ?? DEFAULTS.effort],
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
