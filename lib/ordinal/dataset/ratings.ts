import { mean } from '../math/numbers';
import type { Sample, Scale } from '../math/types';
import { levelOfValue } from './scale/from-numbers';
import type { Place } from './scale/place';
import type { ReadSettings } from './types';

/** The labels that one picture has, from rows or from its path. */
export interface Rated extends Pick<Sample, 'subject' | 'split'> {
  picture: number;
  /** `where` starts a sentence: "Row 3 of labels.csv". */
  ratings: { label: string; where: string }[];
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
