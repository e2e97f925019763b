/** Which of a project's pictures the gallery shows, and in what order. */
import { levelOf } from '../../ordinal/basics';
import { levelIndex } from './levels';
import type { ProjectLevel, ProjectPicture, Results } from './types';

/** What a run says of one of its pictures. The score comes from weights that never saw it. */
export interface PictureAnswer {
  score: number;
  /** On the run's scale. */
  level: number;
  /** Near-identical pictures share one. It counts from 1. */
  burst?: number;
}

export interface RunAnswers {
  byPicture: ReadonlyMap<number, PictureAnswer>;
  /** The run's level for each of the project's level ids. */
  levels: ReadonlyMap<string | undefined, number>;
}

export type SortKey = 'level' | 'name' | 'subject' | 'split' | 'answer' | 'disagreement' | 'added';

export interface GalleryQuery {
  /** A part of the name or of the subject. */
  text?: string;
  /** The empty text stands for none. */
  subject?: string;
  split?: NonNullable<ProjectPicture['split']>;
  /** Levels of the run, both ends included. */
  answer?: readonly [number, number];
  /** The answer is at least this many levels from the label. */
  disagreement?: number;
  sort: SortKey;
  reversed?: boolean;
}

const SPLITS = ['train', 'validation', 'test'];

/** A run of backup version 1 has trustworthy scores only for the pictures behind its figures. */
export function answersOf({ run, scores }: Results): RunAnswers {
  const byPicture = new Map<number, PictureAnswer>();
  scores.pictureIds.forEach((id, row) => {
    if (!scores.tested && !scores.judged[row] && !scores.test[row]) return;
    const [score, scene] = [scores.scores[row], scores.scenes?.[row] ?? undefined];
    byPicture.set(id, {
      score,
      level: levelOf(score, run.levelIds.length),
      burst: scene === undefined ? undefined : scene + 1,
    });
  });
  run.test?.pictureIds.forEach((id, row) => {
    const score = run.test?.scores[row] ?? 0;
    if (!byPicture.has(id)) byPicture.set(id, { score, level: levelOf(score, run.levelIds.length) });
  });
  return { byPicture, levels: new Map(run.levelIds.map((id, level) => [id, level])) };
}

/** How far the answer lies from the label as it is now, in levels. */
export function disagreementOf(
  picture: ProjectPicture,
  answers?: RunAnswers,
  by: 'level' | 'score' = 'level',
): number | undefined {
  const [answer, level] = [answers?.byPicture.get(picture.id), answers?.levels.get(picture.levelId)];
  return answer && level !== undefined ? Math.abs(answer[by] - level) : undefined;
}

/** Lower case and without accents, so that a search needs neither. */
function plain(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
}

/** It puts 2 before 10 by plain comparison. A collator would hold up the page on a large project. */
function sortable(text: string): string {
  return plain(text).replace(/\d+/g, (digits) => digits.padStart(16, '0'));
}

function keyOf(
  sort: SortKey,
  levels: readonly ProjectLevel[],
  answers?: RunAnswers,
): (picture: ProjectPicture) => string | number | undefined {
  const places = levelIndex(levels);
  const keys: Record<SortKey, ReturnType<typeof keyOf>> = {
    level: ({ levelId }) => places.get(levelId),
    name: ({ name }) => sortable(name),
    subject: ({ id, subject }) => {
      const burst = answers?.byPicture.get(id)?.burst;
      return subject ? sortable(subject) : burst && `\uffff${sortable(String(burst))}`;
    },
    split: ({ split = 'train' }) => SPLITS.indexOf(split),
    answer: ({ id }) => answers?.byPicture.get(id)?.score,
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
  pictures: readonly ProjectPicture[],
  { sort, reversed }: GalleryQuery,
  levels: readonly ProjectLevel[],
  answers?: RunAnswers,
): ProjectPicture[] {
  const keys = pictures.map(keyOf(sort, levels, answers));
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
  pictures: readonly ProjectPicture[],
  query: GalleryQuery,
  answers?: RunAnswers,
): ProjectPicture[] {
  const { subject, split, answer, disagreement } = query;
  const text = plain(query.text?.trim() ?? '');
  return pictures.filter((picture) => {
    const level = answer && answers?.byPicture.get(picture.id)?.level;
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
export function subjectsOf(pictures: readonly ProjectPicture[]): string[] {
  const subjects = [...new Set(pictures.flatMap(({ subject }) => subject || []))];
  return subjects
    .map((subject) => [sortable(subject), subject])
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, subject]) => subject);
}
