/** The one thing to do after a run. */
import type { Note } from '../../ordinal/basics';
import { morePicturesHelp } from '../../ordinal/wording';
import { changesText, hasScaleOf } from './digests';
import type { Contents, Results } from './records';

export interface NextStep {
  message: string;
  action: 'train' | 'pictures' | 'rate' | 'errors' | 'test';
  /** The run's note that it repeats. */
  note?: Note;
}

/** Notes of the other kinds ask for nothing. */
const ACTIONS: Partial<Record<Note['kind'], NextStep['action']>> = {
  optimistic: 'pictures',
  guess: 'pictures',
  'few-pictures': 'pictures',
  'thin-levels': 'pictures',
  'alike-levels': 'errors',
  'more-pictures': 'errors',
};

export function nextStepOf(results: Results, contents: Contents): NextStep {
  const { report } = results.run;
  if (!hasScaleOf(contents.project, results.run))
    return { action: 'train', message: 'Train again, on the scale as it is now.' };
  const changes = changesText(results, contents);
  if (changes) return { action: 'train', message: `${changes}. Train again to learn from that.` };
  for (const note of report.notes) {
    const action = note.kind === 'more-pictures' && morePicturesHelp(report) ? 'pictures' : ACTIONS[note.kind];
    if (action)
      return { action: action === 'pictures' && report.compared ? 'rate' : action, message: note.message, note };
  }
  return report.figures.accuracy < 1
    ? { action: 'errors', message: 'Look through the worst errors. A far miss is often a wrong label.' }
    : { action: 'test', message: 'Check it on a test set: labelled pictures from another day, place or camera.' };
}
