/** Quick runs that start by themselves after ratings. */
import { useImport } from '@/app/_features/import/tasks';
import { useModel } from '@/app/_state/model';
import { attempt } from '@/app/_state/notices';
import { keptPictures, onProjectOpened, useProject } from '@/app/_state/project';
import { startRun, useRun } from '@/app/_state/run';
import { isTimeToLearn } from '@/lib/studio';

/** In milliseconds. The next picture shows first. */
const DELAY = 300;

/** Set by a rating, until `trainIfDue` has looked at it. */
let pending: { finished: boolean } | undefined;

function trainIfDue(): void {
  const [run, { project }, { results }] = [useRun.getState(), useProject.getState(), useModel.getState()];
  if (!pending || run.status !== 'idle' || useImport.getState().count > 0) return;
  const { finished } = pending;
  pending = undefined;
  // A run that failed would fail again. The user has to press Train.
  if (run.failure || !isTimeToLearn({ project, pictures: keptPictures() }, results, finished)) return;
  void attempt(() => startRun('automatic'));
}

/** `finished` says that no picture is left to rate. */
export function learnSoon(finished: boolean): void {
  pending = { finished };
  setTimeout(trainIfDue, DELAY);
}

useRun.subscribe(({ status }) => status === 'idle' && pending && setTimeout(trainIfDue, DELAY));
onProjectOpened(() => (pending = undefined));
