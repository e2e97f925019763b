/** What a run has to tell its user, besides the figures. */
import type { Note } from '../core/types';

/** With fewer judged subjects than this, the MAE is uncertain by more than a third of itself. */
const TRUSTWORTHY_SUBJECTS = 30;

export function trustNotes(optimistic: boolean, pictures: number, subjects: number): Note[] {
  const notes: Note[] = [];
  if (optimistic) {
    const message =
      'These figures are optimistic: there are too few subjects to keep apart, so the model was judged on pictures ' +
      'much like those it learned from. For true figures, add other subjects, or more bursts, to each level.';
    notes.push({ kind: 'optimistic', message });
  }
  if (subjects < TRUSTWORTHY_SUBJECTS) {
    const judged = `${pictures} ${pictures === 1 ? 'picture' : 'pictures'}${subjects < pictures ? ` of ${subjects} subjects` : ''}`;
    const message = `The model was judged on ${judged}, too few for a trustworthy figure. Add more pictures of each level.`;
    notes.push({ kind: 'few-pictures', message });
  }
  return notes;
}

export const TOO_FEW_TO_TUNE: Note = {
  kind: 'fine-tuning',
  message: 'There are too few pictures to tell whether fine-tuning helps, so this is the quick model.',
};

export const FROZEN: Note = {
  kind: 'fine-tuning',
  message: 'A stock MobileNet cannot be fine-tuned, so this is the quick model.',
};

export const TUNING_LOST: Note = {
  kind: 'fine-tuning',
  message: 'Fine-tuning did no better on the held-out pictures, so this is the quick model.',
};

export function divergedNote(epoch: number): Note {
  const message = `The loss stopped being a number in epoch ${epoch}, so training ended with the last good model.`;
  return { kind: 'diverged', message };
}

export function overlapNote(count: number): Note {
  const message = `${count} of the test pictures share a subject or their content with training pictures, and were left out of the test figures.`;
  return { kind: 'optimistic', message };
}

export function storageNote(cause: string): Note {
  return {
    kind: 'storage',
    message: `Features and checkpoints could not be stored (${cause}), so the next run starts afresh.`,
  };
}
