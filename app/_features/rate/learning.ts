/** Quick runs that start by themselves after ratings. */
import { useModel } from '@/app/_state/model';
import { attempt } from '@/app/_state/notices';
import { keptPictures, onProjectOpened, useProject } from '@/app/_state/project';
import { startRun, useRun } from '@/app/_state/run';
import { isTimeToLearn } from '@/lib/studio';
import { useImport } from '../import/tasks';

/** In milliseconds. The next picture shows first. */
const DELAY = 300;

/** Ratings that no run has been weighed for. */
let news: { finished: boolean } | undefined;

function weigh(): void {
  const [run, { project }, { results }] = [useRun.getState(), useProject.getState(), useModel.getState()];
  if (!news || run.status !== 'idle' || useImport.getState().count > 0) return;
  const { finished } = news;
  news = undefined;
  // A run that failed would fail again. Train is the way on from that.
  if (run.failure || !isTimeToLearn({ project, pictures: keptPictures() }, results, finished)) return;
  void attempt(() => startRun('automatic'));
}

/** `finished` says that no picture is left to rate. */
export function learnSoon(finished: boolean): void {
  news = { finished };
  setTimeout(weigh, DELAY);
}

useRun.subscribe(({ status }) => status === 'idle' && news && setTimeout(weigh, DELAY));
onProjectOpened(() => (news = undefined));
