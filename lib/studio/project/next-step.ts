/** The one thing to do after a run. */
import type { Note } from '../../ordinal/basics';
import { counted, morePicturesHelp } from '../../ordinal/wording';
import { hasScaleOf } from './plan';
import { changesSince } from './scored-pictures';
import type { Contents, Results } from './types';

export interface NextStep {
  message: string;
  action: 'train' | 'pictures' | 'errors' | 'test';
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

export function nextStepOf(results: Results, { project, pictures }: Contents): NextStep {
  const { report } = results.run;
  if (!hasScaleOf(project, results.run)) return { action: 'train', message: 'Train again, on the scale as it is now.' };
  const changes = changesSince(results, pictures);
  if (changes > 0) {
    const message = `${counted(changes, 'label has', 'labels have')} changed since this run. Train again to learn from that.`;
    return { action: 'train', message };
  }
  for (const note of report.notes) {
    const action = note.kind === 'more-pictures' && morePicturesHelp(report) ? 'pictures' : ACTIONS[note.kind];
    if (action) return { action, message: note.message, note };
  }
  return report.figures.accuracy < 1
    ? { action: 'errors', message: 'Look through the worst errors. A far miss is often a wrong label.' }
    : { action: 'test', message: 'Check it on a test set: labelled pictures from another day, place or camera.' };
}
