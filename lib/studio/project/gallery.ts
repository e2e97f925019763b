/** Which of a project's pictures the gallery shows, and in what order. */
import type { LabelledItem } from './labels';
import { disagreementOf, type RunAnswers } from './scored';

export type SortKey = 'level' | 'name' | 'subject' | 'split' | 'answer' | 'disagreement' | 'added';

export interface GalleryQuery {
  /** A part of the name or of the subject. */
  text?: string;
  /** The empty text stands for none. */
  subject?: string;
  split?: NonNullable<LabelledItem['split']>;
  /** Levels of the run, both ends included. */
  answer?: readonly [number, number];
  /** The answer is at least this many levels from the label. */
  disagreement?: number;
  sort: SortKey;
  reversed?: boolean;
}

const SPLITS = ['train', 'validation', 'test'];

/** Lower case and without accents, so that a search needs neither. */
function plain(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
}

/** It puts 2 before 10 by plain comparison. A collator would hold up the page on a large project. */
function sortable(text: string): string {
  return plain(text).replace(/\d+/g, (digits) => digits.padStart(16, '0'));
}

function keyOf(sort: SortKey, answers?: RunAnswers): (picture: LabelledItem) => string | number | undefined {
  const keys: Record<SortKey, ReturnType<typeof keyOf>> = {
    level: ({ label }) => label?.level,
    name: ({ name }) => sortable(name),
    subject: ({ id, subject }) => {
      const burst = answers?.byItem.get(id)?.burst;
      return subject ? sortable(subject) : burst && `\uffff${sortable(String(burst))}`;
    },
    split: ({ split = 'train' }) => SPLITS.indexOf(split),
    answer: ({ id }) => answers?.byItem.get(id)?.score,
    disagreement: (picture) => {
      const gap = disagreementOf(picture, answers, 'score');
      return gap && -gap;
    },
    added: ({ id }) => id,
  };
  return keys[sort];
}

/** Those that lack what is sorted by come last, whichever the direction. Equal ones keep their order. */
export function sortPictures(
  pictures: readonly LabelledItem[],
  { sort, reversed }: GalleryQuery,
  answers?: RunAnswers,
): LabelledItem[] {
  const keys = pictures.map(keyOf(sort, answers));
  const sign = reversed ? -1 : 1;
  const rows = pictures.map((_, row) => row);
  rows.sort((i, j) => {
    const a = keys[i];
    const b = keys[j];
    if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
    return a < b ? -sign : a > b ? sign : 0;
  });
  return rows.map((row) => pictures[row]);
}

export function filterPictures(
  pictures: readonly LabelledItem[],
  query: GalleryQuery,
  answers?: RunAnswers,
): LabelledItem[] {
  const { subject, split, answer, disagreement } = query;
  const text = plain(query.text?.trim() ?? '');
  return pictures.filter((picture) => {
    const level = answer && answers?.byItem.get(picture.id)?.level;
    return (
      (subject === undefined || (picture.subject ?? '') === subject) &&
      (!split || (picture.split ?? 'train') === split) &&
      (!answer || (level !== undefined && level >= answer[0] && level <= answer[1])) &&
      (!disagreement || (disagreementOf(picture, answers) ?? 0) >= disagreement) &&
      (!text || plain(`${picture.name}\n${picture.subject ?? ''}`).includes(text))
    );
  });
}

/** In natural order. */
export function subjectsOf(pictures: readonly LabelledItem[]): string[] {
  const subjects = [...new Set(pictures.flatMap(({ subject }) => subject || []))];
  return subjects
    .map((subject) => [sortable(subject), subject])
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, subject]) => subject);
}
