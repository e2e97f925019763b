/** What adapting has to tell its user, besides the figures. */
import type { BeforeAndAfter, Evaluation, Note, Report, Scale } from '../math/types';
import { counted, withUnit } from './amounts';
import { rounded } from './answer-text';

/** A bootstrap over fewer subjects or scenes than this says little. */
const LEAST_GROUPS = 5;
const TRUSTWORTHY_GROUPS = 20;

/** Whether the error fell by more than chance would explain. */
export function clearlyHelps({ gain, groups }: Pick<BeforeAndAfter, 'gain' | 'groups'>): boolean {
  return groups >= LEAST_GROUPS && gain.low > 0;
}

function errorFell({ before, after }: Pick<BeforeAndAfter, 'before' | 'after'>): boolean {
  const error = ({ inUnit, figures }: Evaluation): number => (inUnit ?? figures).mae;
  return error(after) < error(before);
}

export interface AdaptingFacts {
  /** Counts of pictures: refused, labelled past an end of the scale, and set aside for a test that they cannot give. */
  readonly unread: number;
  readonly beyond: number;
  readonly untested: number;
  /** The lowest and the highest number that the model can answer. */
  readonly ends: readonly number[];
  readonly isOneSubject: boolean;
  readonly isSeen: boolean;
  readonly wasAdapted: boolean;
}

export function adaptingNotes(report: Report, scale: Scale, facts: AdaptingFacts): Note[] {
  if (!report.adapted) return [];
  const { before, groups, sameSubjects } = report.adapted;
  const { unread, beyond, untested, ends, isOneSubject, isSeen, wasAdapted } = facts;
  const helps = errorFell({ before, after: report }) || (sameSubjects !== undefined && errorFell(sameSubjects));
  const canTell = groups > 1;
  const notes: Note[] = [];
  if (isSeen) {
    const message =
      'The model was already far better on these pictures than it is on new ones. If it learned from them, the figures are too good; adapt it to pictures that it has not seen.';
    notes.push({ kind: 'optimistic', message });
  }
  if (wasAdapted && !isSeen) {
    const message =
      'This model had been adapted before. If some of these pictures were used then, the figures are too good; adapt the first model to all the pictures instead.';
    notes.push({ kind: 'optimistic', message });
  }
  if (canTell && !helps && !isSeen) {
    const message =
      'Adapting did not lower the error on these pictures. Check their labels, add more, or keep the model as it was.';
    notes.push({ kind: 'guess', message });
  }
  if (!canTell) {
    const message =
      'One picture, or several that are nearly the same, cannot both teach the model and validate it, so the figures are those from before adapting. Add a few different pictures.';
    notes.push({ kind: 'few-pictures', message });
  }
  if (canTell && (sameSubjects?.groups ?? groups) < TRUSTWORTHY_GROUPS) {
    const message =
      'The figures rest on few pictures, so they are rough. More, different pictures give a better model and surer figures.';
    notes.push({ kind: 'few-pictures', message });
  }
  if (unread > 0) {
    const message = `${counted(unread, 'picture was', 'pictures were')} refused, and left out.`;
    notes.push({ kind: 'left-out', message });
  }
  if (beyond > 0) {
    const span = withUnit(ends.map((end) => rounded(end, scale)).join(' to '), scale.unit);
    const message = `${counted(beyond, 'label lies', 'labels lie')} outside the scale of ${span}. Adapting keeps the scale, so such a label counts as its end.`;
    notes.push({ kind: 'left-out', message });
  }
  if (untested > 0) {
    const message = `${counted(untested, 'test picture shares', 'test pictures share')} a subject or a scene with the examples. Such pictures are left out of the test figures.`;
    notes.push({ kind: 'left-out', message });
  }
  if (isOneSubject) {
    const message = 'All the pictures show one subject, so the figures hold for it, and say nothing about others.';
    notes.push({ kind: 'scenes', message });
  }
  return notes;
}
