/** Which level holds a number. */
import type { Scale } from '../math/types';
import { boundsOf, isRange } from '../math/units';

/**
 * The level that stands for the number, or whose range has it. `3-9` reaches up to 10 where `10-19` follows, and an end
 * that two ranges share is the later one's.
 */
export function levelHolding({ levels }: Scale, value: number): number | undefined {
  const exact = levels.findIndex((level) => Math.abs((level.value ?? NaN) - value) < 1e-6);
  if (exact >= 0) return exact;
  const holder = levels.findLastIndex((level, k) => {
    const [low, high] = boundsOf(level);
    const reaches = value < high + 1 && [levels[k - 1], levels[k + 1]].some((next) => next?.min === high + 1);
    return isRange(level) && value >= low && (value <= high || reaches);
  });
  return holder < 0 ? undefined : holder;
}

/** The level that holds the number, or else the nearest. A tie goes up. Undefined on a scale of words. */
export function levelOfValue(scale: Scale, value: number): number | undefined {
  const holder = levelHolding(scale, value);
  if (holder !== undefined) return holder;
  const distances = scale.levels.map((level) => Math.min(...boundsOf(level).map((end) => Math.abs(end - value))));
  const least = Math.min(...distances.filter(Number.isFinite));
  return Number.isFinite(least) ? distances.lastIndexOf(least) : undefined;
}
