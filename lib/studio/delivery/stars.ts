/** Levels as star ratings. */
import type { Scale } from '../../ordinal/math/types';
import { directionOf } from '../../ordinal/math/units';

/**
 * For each level, its stars. A scale whose numbers are among 1 to 5 keeps them, unless its lowest number is the best.
 * Any other is spread evenly over 1 to 5, since photo managers take 0 for "not rated". With a `direction` of 1 the
 * scale's last level is the best.
 */
export function starsOfLevels(scale: Scale, direction: number = directionOf(scale)): number[] {
  const values = scale.levels.map(({ value = NaN }) => value);
  if (direction === directionOf(scale) && values.every((value) => [1, 2, 3, 4, 5].includes(value))) return values;
  const last = values.length - 1;
  return values.map((_, level) => 1 + Math.round((4 * (direction > 0 ? level : last - level)) / last));
}
