/** Quick runs that start by themselves after ratings. */
import { useImport } from './imports';
import { attempt, models, runner, session } from './studio';
import { isTimeToLearn } from '@/lib/studio';

/** In milliseconds. The next picture shows first. */
const DELAY = 300;

/** Set by a rating, until `trainIfDue` has looked at it. */
let pending: { finished: boolean } | undefined;

function trainIfDue(): void {
  const run = runner.state.getState();
  if (!pending || run.status !== 'idle' || useImport.getState().count > 0) return;
  const { finished } = pending;
  pending = undefined;
  // A run that failed would fail again. The user has to press Train.
  if (run.failure || !isTimeToLearn(session.contents, models.state.getState().results, finished)) return;
  void attempt(() => runner.start('automatic'));
}

/** `finished` says that no picture is left to rate. */
export function learnSoon(finished: boolean): void {
  pending = { finished };
  setTimeout(trainIfDue, DELAY);
}

runner.state.subscribe(({ status }) => status === 'idle' && pending && setTimeout(trainIfDue, DELAY));
session.onOpened(() => (pending = undefined));
