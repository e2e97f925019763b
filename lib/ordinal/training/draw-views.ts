/** Which pictures get a changed view, and of what kind. */
import { CHANGES } from '../math/changes';
import { clamp, range } from '../math/numbers';
import { seeded } from '../math/random';
import { isLearned } from '../math/splits';
import type { Change } from '../math/types';
import type { HashedSample } from './pictures';

/** The changes that do the most harm, or come in the most forms, get the most turns. */
const TURNS: Readonly<Record<Change, number>> = {
  ...{ darker: 2, brighter: 2, warmer: 5, cooler: 3, uneven: 2, blurred: 2, noisy: 1, compressed: 1 },
  ...{ further: 6, closer: 1, stretched: 2, tilted: 1, unlabelled: 4 },
};
const KINDS = CHANGES.flatMap((change) => range(TURNS[change]).map(() => change));
/** Each turn changes this share of the pictures. */
const EACH = { share: 0.011, least: 2, most: 12 };

export interface View {
  /** Of its picture. */
  readonly row: number;
  readonly change: Change;
  /** With the picture, it fixes the strength and the direction. */
  readonly seed: number;
}

export interface Views {
  readonly list: readonly View[];
  /** What turns the training pictures' light into that of the unlabelled ones, if it is another. */
  readonly gains?: Float32Array;
}

export function numberOf({ hash }: HashedSample): number {
  return parseInt(hash.slice(0, 8), 16) || 0;
}

export function viewCount(pictures: number): number {
  return KINDS.length * eachKind(pictures);
}

function eachKind(pictures: number): number {
  return clamp(Math.round(EACH.share * pictures), Math.min(EACH.least, Math.ceil(pictures / 8)), EACH.most);
}

/** Views of some of the rows. They are drawn by the pictures' hashes, so a run with more pictures finds most in its cache. */
export function drawViews(samples: readonly HashedSample[], rows: readonly number[] = range(samples.length)): View[] {
  const learned = rows.filter((row) => isLearned(samples[row]));
  const each = eachKind(samples.filter(isLearned).length);
  const distinct = [...new Map(learned.map((row) => [samples[row].hash, row])).values()];
  return KINDS.flatMap((change, seed) =>
    distinct
      .map((row) => ({ row, place: seeded(numberOf(samples[row]), seed, 1)() }))
      .sort((a, b) => a.place - b.place)
      .slice(0, each)
      .map(({ row }) => ({ row, change, seed })),
  );
}
