/** How several ratings of one picture become one label. */
import { groupBy } from '../math/lists';
import { mean, sum } from '../math/numbers';
import type { Scale } from '../math/types';
import { levelOfValue } from './level-of-value';
import type { Place } from './place';

function middle(numbers: readonly number[], how: 'median' | 'mean'): number {
  if (how === 'mean') return mean(numbers);
  const sorted = numbers.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Several people's ratings of one picture. A tie between two levels goes up, as a score's does. */
export function combine(places: Place[], scale: Scale, how: 'median' | 'mean' | 'each' = 'median'): Place[] {
  if (how === 'each' || places.length < 2) return places;
  const levels = places.map((place) => place.level);
  const level = Math.round(middle(levels, how));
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
