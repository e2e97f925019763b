/** What a run has to tell its user, besides the figures. */
import { counted, grouped } from '../text/amounts';
import { groupsOf, membersOf } from '../math/splits';
import type { Note, Sample } from '../math/types';
import type { Plan } from './plan';

/** With fewer validation subjects than this, the MAE is uncertain by more than a third of itself. */
const TRUSTWORTHY_SUBJECTS = 30;

export function trustNotes(optimistic: boolean, pictures: number, subjects: number): Note[] {
  const notes: Note[] = [];
  if (optimistic) {
    const message =
      'These figures are optimistic: there are too few subjects or scenes to keep apart, so the model was validated on ' +
      'pictures much like those it learned from. For true figures, add other subjects, or more bursts, to each level.';
    notes.push({ kind: 'optimistic', message });
  }
  if (subjects < TRUSTWORTHY_SUBJECTS) {
    const validated =
      counted(pictures, 'picture') +
      (subjects < pictures ? ` of ${counted(subjects, 'subject or scene', 'subjects or scenes')}` : '');
    const message = `The model was validated on ${validated}, too few for a trustworthy figure. Add more${subjects < pictures ? ', different' : ''} pictures of each level.`;
    notes.push({ kind: 'few-pictures', message });
  }
  return notes;
}

export const NO_VALIDATION_PICTURES: Note = {
  kind: 'optimistic',
  message:
    'These figures may be far too good: nearly all the labels come from a ranking, or are of pictures that were ' +
    'picked on purpose. For true figures, rate 30 or more pictures that are drawn at random.',
};

export const RANKED_LABELS: Note = {
  kind: 'optimistic',
  message:
    'The levels were cut from a ranking, so only your comparisons can validate this model, and its intervals may be too ' +
    'narrow. To learn its error in levels, rate 30 or more pictures that are drawn at random.',
};

export const FINDER_UNTESTED: Note = {
  kind: 'few-pictures',
  message:
    'Too few pictures have a box on every object to hold any back, so it is not known how well objects are found. Add such pictures: five at least, and better twenty.',
};

export const TOO_FEW_TO_TUNE: Note = {
  kind: 'fine-tuning',
  message: 'There are too few pictures to tell whether fine-tuning helps, so this model is not fine-tuned.',
};

export const FROZEN: Note = {
  kind: 'fine-tuning',
  message: 'A TensorFlow.js MobileNet cannot be fine-tuned, so only its head has learned.',
};

export const TUNING_LOST: Note = {
  kind: 'fine-tuning',
  message: 'Fine-tuning added nothing on the held-out pictures, so this model does without it.',
};

export const EXTRA_LOST: Note = {
  kind: 'extra-backbone',
  message: 'DINOv2 added nothing on the held-out pictures, so this model does without it.',
};

export function divergedNote(epoch: number): Note {
  const message = `The loss stopped being a number in epoch ${epoch}, so training ended with the last good model.`;
  return { kind: 'diverged', message };
}

/** Notes on validation and test pictures that cannot serve as such. */
export function overlapNotes(samples: readonly Pick<Sample, 'split'>[], { final, test }: Plan): Note[] {
  const sharing = (count: number, split: string): string =>
    `${counted(count, `${split} picture shares`, `${split} pictures share`)} a subject, a scene or a file with`;
  const trainedOn = final.filter((row) => samples[row].split === 'validation').length;
  const untested = samples.filter(({ split }) => split === 'test').length - test.length;
  return [
    trainedOn > 0 && `${sharing(trainedOn, 'validation')} training pictures. Such pictures join the training ones.`,
    untested > 0 && `${sharing(untested, 'test')} another split. Such pictures are left out of the test figures.`,
  ].flatMap((message) => (message ? [{ kind: 'left-out', message }] : []));
}

/** There is no note if the subjects and the files' bytes kept each scene together already. */
export function sceneNotes(
  samples: readonly { subject?: string; hash: string; scene: number }[],
  kept: boolean,
): Note[] {
  const known = groupsOf(samples.map(({ subject, hash }) => ({ subject, hash })));
  const scenes = membersOf(samples.map(({ scene }) => scene)).filter((rows) => rows.length > 1);
  if (scenes.every((rows) => rows.every((row) => known[row] === known[rows[0]]))) return [];
  const count = scenes.flat().length;
  const some = count < samples.length ? `${grouped(count)} of the ` : '';
  const found = `${some}${grouped(samples.length)} pictures look like ${counted(scenes.length, 'scene')}`;
  const keptTogether = kept
    ? ' Each scene was kept on one side of every split, so that its pictures could not vouch for each other.'
    : '';
  return [{ kind: 'scenes', message: `${found}: bursts, frames of a film, or copies.${keptTogether}` }];
}

export function storageNote(cause: string): Note {
  return {
    kind: 'storage',
    message: `Features and checkpoints could not be stored (${cause}), so the next run starts afresh.`,
  };
}
