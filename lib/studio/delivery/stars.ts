/** Levels as star ratings. */
import { directionOf, type Scale } from '../../ordinal/basics';
import type { Project } from '../project/records';

/** Which end of a scale is the best: that of its highest or its lowest number, or else of its last or its first level. */
export type BestEnd = Project['best'];

/** 1 if the scale's last level is the best, and −1 if its first is. */
export function directionOfBest(scale: Scale, best: BestEnd = 'high'): number {
  return best === 'high' ? directionOf(scale) : -directionOf(scale);
}

/**
 * For each level, its stars. A scale whose numbers are among 1 to 5 keeps them, unless its lowest number is the best.
 * Any other is spread evenly over 1 to 5, since photo managers take 0 for "not rated".
 */
export function starsOfLevels(scale: Scale, best: BestEnd = 'high'): number[] {
  const direction = directionOfBest(scale, best);
  const values = scale.levels.map(({ value = NaN }) => value);
  if (best === 'high' && values.every((value) => [1, 2, 3, 4, 5].includes(value))) return values;
  const last = values.length - 1;
  return values.map((_, level) => 1 + Math.round((4 * (direction > 0 ? level : last - level)) / last));
}

/** darktable gives one star to every photo that it imports, so the user may have those replaced. */
export function keepsRating(own: number | undefined, replacesOneStar = false): boolean {
  return own !== undefined && !(own === 1 && replacesOneStar);
}
