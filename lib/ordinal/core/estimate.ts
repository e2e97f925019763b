/** The second piecewise-linear map: from a score to the scale's unit. */
import type { Calibration } from './calibration';
import { linkQuantile } from './link';
import { clamp, interpolate, range } from './numbers';
import { naturalThresholds } from './scale';
import type { Level, Prediction, Scale } from './types';

/** Where each level starts, and where the last one ends. An open end is as wide as its neighbour. */
function edgesOf(levels: readonly Level[]): number[] {
  const start = ({ min, value }: Level): number => min ?? value ?? NaN;
  const end = ({ max, value }: Level): number => max ?? value ?? NaN;
  const inner = levels.slice(1).map((level, k) => (Number.isNaN(start(level)) ? end(levels[k]) : start(level)));
  const [first, last] = [start(levels[0]), end(levels[levels.length - 1])];
  const [low, high] = [inner[0], inner[inner.length - 1]];
  return [
    Number.isNaN(first) ? 2 * low - (inner[1] ?? last) : first,
    ...inner,
    Number.isNaN(last) ? 2 * high - (inner[inner.length - 2] ?? first) : last,
  ];
}

/**
 * Levels that are numbers sit at whole scores. Levels that are ranges meet at the thresholds: with `3-9` and `10-19`
 * as levels 1 and 2, a score of 1.5 is 10. The map stays within the scale's ends. Words have no such map.
 */
function unitMap(levels: readonly Level[]): { map: (score: number) => number; ranges: boolean } | undefined {
  const ranges = levels.some(({ min, max }) => min !== undefined || max !== undefined);
  const scores = ranges ? [-0.5, ...naturalThresholds(levels.length + 1)] : range(levels.length);
  const values = ranges ? edgesOf(levels) : levels.map(({ value }) => value ?? NaN);
  const steps = values.slice(1).map((value, i) => value - values[i]);
  if (!steps.every((step) => step >= 0) && !steps.every((step) => !ranges && step <= 0)) return undefined;
  return { map: (score) => interpolate(scores, values, score), ranges };
}

/** Between ranges the ends are the link's own quantiles, which are finer than whole levels and move smoothly. */
export function estimateOf(
  { levels }: Scale,
  calibration: Calibration,
  score: number,
  interval: { low: number; high: number },
): Prediction['estimate'] {
  const unit = unitMap(levels);
  if (!unit) return undefined;
  const tail = (1 - calibration.coverage) / 2;
  const ends = unit.ranges
    ? [tail, 1 - tail].map((p) => linkQuantile(calibration, score, p))
    : [interval.low, interval.high];
  // A score beyond an open end says "far out", not "certainly at the very end": the interval keeps half that level.
  const [low, high] = unit.ranges ? [Math.min(ends[0], levels.length - 1), Math.max(ends[1], 0)] : ends;
  const values = [low, clamp(score, -0.5, levels.length - 0.5), high].map(unit.map);
  return { value: values[1], low: Math.min(...values), high: Math.max(...values) };
}
