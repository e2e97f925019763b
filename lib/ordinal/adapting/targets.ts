/** The score that an example asks for, and how far an answer is from it. */
import type { Calibration } from '../math/calibration';
import { spreadAt } from '../math/link';
import { best, interpolate, range } from '../math/numbers';
import { estimateOf } from '../math/prediction';
import { naturalThresholds } from '../math/scale';
import type { Scale } from '../math/types';
import { endsOf, isRange, scoreOfValue } from '../math/units';
import type { Label } from './labels';

/** The variance of a place that is known only to lie somewhere in a level. */
const WITHIN_LEVEL = 1 / 12;
/** A logistic error's standard deviation is 1.81 of its spread. The link's tails are heavier than the errors'. */
const DEVIATION_IN_SPREADS = 1.6;
const STEPS_IN_LEVEL = 40;

export interface Target {
  /** The wanted score, after φ. */
  readonly score: number;
  /** Any score below, or above, is as right: the scale ends here. */
  readonly open?: 'below' | 'above';
  /** What the label leaves unsaid, as a variance in levels. */
  readonly vagueness: number;
}

function estimateAt(scale: Scale, calibration: Calibration, score: number): number {
  return estimateOf(scale, calibration, score, { low: 0, high: 0 })?.value ?? NaN;
}

/** The scale's ends, or further ones where the curves of the estimate go on, as they may in a level such as `70+`. */
export function answeredEnds(scale: Scale, calibration: Calibration): [low: number, high: number] {
  const { estimates } = calibration;
  const scores = typeof estimates === 'object' ? estimates.at : [];
  const numbers = [...endsOf(scale), ...scores.map((score) => estimateAt(scale, calibration, score))];
  return [Math.min(...numbers), Math.max(...numbers)];
}

/** Whether the label's number is one that the model can never answer. */
export function isOutOfReach(scale: Scale, calibration: Calibration, { level, value = NaN, isBeyond }: Label): boolean {
  if (!isBeyond) return false;
  const [low, high] = answeredEnds(scale, calibration);
  return !(isRange(scale.levels[level]) && value >= low && value <= high);
}

/** The score, within the level, whose estimate is nearest to the value. A level at an end goes on as far as the curves. */
function scoreWithEstimate(scale: Scale, calibration: Calibration, level: number, value: number): number {
  const mapped = scoreOfValue(scale, value) ?? level;
  const { estimates } = calibration;
  if (typeof estimates !== 'object') return mapped;
  const from = Math.min(level - 0.5, ...(level === 0 ? estimates.at : []));
  const to = Math.max(level + 0.5, ...(level === scale.levels.length - 1 ? estimates.at : []));
  const scores = range(Math.ceil(STEPS_IN_LEVEL * (to - from))).map((step) => from + (step + 0.5) / STEPS_IN_LEVEL);
  return best(
    scores.sort((a, b) => Math.abs(a - mapped) - Math.abs(b - mapped)),
    (score) => Math.abs(estimateAt(scale, calibration, score) - value),
  );
}

export function targetOf(scale: Scale, calibration: Calibration, label: Label): Target {
  const { level, value } = label;
  const last = scale.levels.length - 1;
  const isFiner = value !== undefined && value !== scale.levels[level].value;
  const isEnd = (level === 0 || level === last) && (!isFiner || isOutOfReach(scale, calibration, label));
  const known: Omit<Target, 'score'> = {
    vagueness: isFiner ? 0 : WITHIN_LEVEL,
    ...(isEnd && { open: level === 0 ? 'below' : 'above' }),
  };
  if (isFiner && isRange(scale.levels[level]))
    return { ...known, score: scoreWithEstimate(scale, calibration, level, value) };
  // A metric may lean the answers to one side on purpose. The link's cuts hold that lean, so adapting keeps it.
  const place = isFiner ? (scoreOfValue(scale, value) ?? level) : level;
  return { ...known, score: interpolate(naturalThresholds(last + 1), calibration.cuts, place, 1) };
}

/** The score nearest to `score` that the target accepts. */
export function nearestTo(score: number, target: Target): number {
  const isPast = target.open === (score < target.score ? 'below' : 'above');
  return isPast ? score : target.score;
}

/** The standard deviation of the model's error at a score, in levels. */
export function usualError(calibration: Calibration, score: number, vagueness = 0): number {
  return Math.hypot(DEVIATION_IN_SPREADS * spreadAt(calibration, score), Math.sqrt(vagueness));
}
