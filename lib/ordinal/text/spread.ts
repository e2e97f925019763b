/** How labels are spread over a scale, short enough to be seen at a glance. */
import { chunks, sum } from '../math/numbers';
import { countLevels } from '../math/scale';
import type { Scale } from '../math/types';

const MOST_BARS = 12;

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
  const bars = levels.map(({ label }, level) => ({ label, count: counts[level] }));
  return chunks(bars, Math.max(1, Math.ceil(bars.length / MOST_BARS))).map((run) => ({
    label: run.length > 1 ? `${run[0].label} to ${run[run.length - 1].label}` : run[0].label,
    count: sum(run.map(({ count }) => count)),
  }));
}
