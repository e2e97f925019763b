import { mean, sum } from '../math/numbers';
import type { Scale } from '../math/types';
import { distinct, groupBy } from './lists';
import { fileNameOf, withoutEnding } from './paths/path';
import { levelOfValue } from './scale/from-numbers';
import type { Place } from './scale/place';
import type { ReadSettings, SampleDetails } from './types';

export interface Rating {
  label: string;
  /** It starts a sentence: "Row 3 of labels.csv". */
  where: string;
  /** Who gave it, where a column or a heading says so. */
  rater?: string;
  /** The table that holds it. */
  table?: string;
  /** How many people gave this label. */
  votes?: number;
  /** The exact number behind the label. */
  value?: number;
  /** What was there in place of a label. */
  fault?: string;
}

/** The labels that one picture has, from rows, from its path or from its stars. */
export interface Rated extends SampleDetails {
  picture: number;
  ratings: Rating[];
}

function middle(numbers: readonly number[], how: 'median' | 'mean'): number {
  if (how === 'mean') return mean(numbers);
  const sorted = numbers.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Several people's ratings of one picture. A tie between two levels goes up, as a score's does. */
export function combine(places: Place[], scale: Scale, how: ReadSettings['ratings'] = 'median'): Place[] {
  if (how === 'each' || places.length < 2) return places;
  const level = Math.round(
    middle(
      places.map((place) => place.level),
      how,
    ),
  );
  const values = places.flatMap(({ value }) => value ?? []);
  if (values.length < places.length) return [{ level }];
  const value = middle(values, how);
  return [{ level: levelOfValue(scale, value) ?? level, value }];
}

/** The level that more than half of the ratings give. That is their median in any order of the levels. */
export function majorityOf(places: readonly Place[]): Place[] {
  const agreeing = [...groupBy(places, ({ level }) => level).values()];
  return agreeing.find(({ length }) => length > places.length / 2)?.slice(0, 1) ?? [];
}

/** The mean of the votes. `votes` are by place. */
export function meanOfVotes(places: readonly Place[], votes: readonly number[], scale: Scale): Place[] {
  const total = sum(votes);
  if (total === 0) return [];
  const meanOf = (numbers: number[]): number => sum(numbers.map((number, i) => number * votes[i])) / total;
  const level = Math.round(meanOf(places.map((place) => place.level)));
  const value = Number(meanOf(places.map((place) => place.value ?? NaN)).toPrecision(12));
  return [Number.isNaN(value) ? { level } : { level: levelOfValue(scale, value) ?? level, value }];
}

/** A rating with no name is its table's, if each comes from another. Otherwise it is named by its place. */
export function raterNames(ratings: readonly Rating[]): string[] {
  const tables = distinct(ratings.map(({ table = '' }) => table)).map((table) => withoutEnding(fileNameOf(table)));
  const byTable = new Set(tables).size === ratings.length;
  return ratings.map(({ rater }, i) => rater ?? (byTable ? tables[i] : `rating ${i + 1}`));
}
