/** Intervals: the run of levels around the answer that are likelier than a floor, set for 90% coverage. */
import { fitLink, probabilitiesOf, type Link } from './link';
import { levelOf } from './scale';
import type { ValueCurves } from './value-curves';

export const COVERAGE = 0.9;

/** Beyond the novelty `from`, errors are taken to grow by `slope` times the share by which it is passed. */
export interface Widening {
  readonly from: number;
  readonly slope: number;
}

export interface Calibration extends Link {
  readonly floor: number;
  readonly coverage: number;
  /**
   * Where the interval in the scale's unit comes from: curves fitted to the samples' own numbers, the outer ends of the
   * interval's levels, or on a scale of ranges the link's quantiles.
   */
  readonly estimates: ValueCurves | 'levels' | 'quantiles';
  /** Without it, novelty changes no answer. */
  readonly widening?: Widening;
}

/** The calibration for errors of so many times the size. */
export function widenedBy(calibration: Calibration, factor: number): Calibration {
  const { spread, floor, estimates } = calibration;
  return {
    ...calibration,
    spread: { at: spread.at, logs: spread.logs.map((log) => log + Math.log(factor)) },
    floor: Math.min(floor / factor, 1 / 3),
    ...(typeof estimates === 'object' && {
      estimates: { ...estimates, reach: estimates.reach.map((reach) => factor * reach) },
    }),
  };
}

export function intervalOf(
  probabilities: readonly number[],
  level: number,
  floor: number,
): { low: number; high: number } {
  let low = level;
  let high = level;
  while (low > 0 && probabilities[low - 1] >= floor) low--;
  while (high < probabilities.length - 1 && probabilities[high + 1] >= floor) high++;
  return { low, high };
}

/** The highest floor at which the interval still reaches the truth. */
function floorToReach(link: Link, score: number, truth: number): number {
  const probabilities = probabilitiesOf(link, score);
  const level = levelOf(score, probabilities.length);
  return Math.min(
    1,
    ...(truth < level ? probabilities.slice(truth, level) : probabilities.slice(level + 1, truth + 1)),
  );
}

/**
 * Fits the link and the floor to out-of-sample scores after φ. The floor is a conformal quantile, moved by half a
 * standard error to the safe side. Scores too few to vouch for the coverage leave the intervals to the link alone.
 */
export function calibrate(
  scores: readonly number[],
  truths: readonly number[],
  levelCount: number,
  median = false,
): Omit<Calibration, 'estimates'> {
  const link = fitLink(scores, truths, levelCount, median);
  const floors = Float64Array.from(scores, (score, i) => floorToReach(link, score, truths[i])).sort();
  const margin = 0.5 * Math.sqrt(floors.length * COVERAGE * (1 - COVERAGE));
  const misses = Math.floor((floors.length + 1) * (1 - COVERAGE) - margin) - 1;
  const floor = misses >= 0 ? floors[misses] : Math.min(floors[0], (1 - COVERAGE) / levelCount);
  // Where nine answers in ten are right the floor would be 1, and even a toss-up would get an interval of one level.
  return { ...link, floor: Math.min(floor, 1 / 3), coverage: COVERAGE };
}
