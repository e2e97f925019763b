import { refuse, RungError } from './errors';
import { LIMITS } from './limits';
import { clamp, range } from './numbers';
import type { Scale } from './types';

/** d_k = k + ½. `naturalThresholds(3)` is [0.5, 1.5]. */
export function naturalThresholds(levelCount: number): number[] {
  return range(levelCount - 1).map((k) => k + 0.5);
}

/** Plain rounding, where a tie goes up: `levelOf(1.5, 5)` is 2, and `levelOf(9, 5)` is 4. */
export function levelOf(score: number, levelCount: number): number {
  return clamp(Math.round(score), 0, levelCount - 1);
}

export function countLevels(levels: Iterable<number>, levelCount: number): number[] {
  const counts = new Array<number>(levelCount).fill(0);
  for (const level of levels) counts[level]++;
  return counts;
}

export function checkScale(scale: Scale): void {
  const count = Array.isArray(scale?.levels) ? scale.levels.length : 0;
  if (count < 2) refuse(`A scale needs at least two levels, and this one has ${count}. Add a level.`);
  if (count > LIMITS.levels) {
    throw new RungError('limit', `The scale has ${count} levels, and the limit is ${LIMITS.levels}. Merge some.`);
  }
  scale.levels.forEach((level, index) => {
    const numbers = [level?.value, level?.min, level?.max];
    if (typeof level?.label !== 'string' || numbers.some((value) => value !== undefined && !Number.isFinite(value)))
      refuse(`Level ${index} needs a text as its label, and finite numbers if it has any.`);
  });
}
