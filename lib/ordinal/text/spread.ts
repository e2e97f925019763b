/** How labels are spread over a scale, short enough to be seen at a glance. */
import { sum } from '../math/numbers';
import { countLevels } from '../math/scale';
import type { Scale } from '../math/types';
import { groupLevels } from './confusion';

export interface Bar {
  label: string;
  count: number;
}

/** A bar for each level. On a long scale, each is a run of neighbours: `20 to 29`. */
export function labelSpread({ levels }: Scale, samples: readonly { level: number }[]): Bar[] {
  const counts = countLevels(
    samples.map(({ level }) => level),
    levels.length,
  );
  return groupLevels(levels).map(({ label, from, to }) => ({ label, count: sum(counts.slice(from, to + 1)) }));
}
