import { intervalOf, widenedBy, type Calibration } from './calibration';
import { linkQuantile, probabilitiesOf } from './link';
import { isUnfamiliar } from './novelty';
import { clamp, interpolate } from './numbers';
import { levelOf } from './scale';
import type { Prediction, Scale } from './types';
import { boundsOf, isRange, scoreOfValue, spansOf, valueOfScore } from './units';

/** The link's quantiles are finer than whole levels and move smoothly, but take the noise to be wider than a level. */
function linkEnds(scale: Scale, calibration: Calibration, score: number): number[] {
  const tail = (1 - calibration.coverage) / 2;
  const [low, high] = [tail, 1 - tail].map((probability) => linkQuantile(calibration, score, probability));
  // A score beyond an open end says "far out", not "certainly at the very end": the interval keeps half that level.
  return [Math.min(low, scale.levels.length - 1), Math.max(high, 0)].map((end) => valueOfScore(scale, end) ?? NaN);
}

function around(value: number, ends: readonly number[]): Prediction['estimate'] {
  return { value, low: Math.min(value, ...ends), high: Math.max(value, ...ends) };
}

/** The answer and its interval in the scale's unit. A scale of words has none. `interval` is in levels. */
export function estimateOf(
  scale: Scale,
  calibration: Calibration,
  score: number,
  interval: { low: number; high: number },
): Prediction['estimate'] {
  const { levels } = scale;
  const { estimates } = calibration;
  const spans = spansOf(scale);
  const mapped = valueOfScore(scale, score);
  if (!spans || mapped === undefined) return undefined;
  if (estimates === 'quantiles' && levels.every(isRange)) return around(mapped, linkEnds(scale, calibration, score));

  const level = levels[levelOf(score, levels.length)];
  const inLevel = (value: number): number => (isRange(level) ? clamp(value, ...boundsOf(level)) : mapped);
  if (typeof estimates !== 'object') {
    const ends = [interval.low, interval.high].flatMap((k) =>
      spans[k].map((end) => clamp(end, ...boundsOf(levels[k]))),
    );
    return around(inLevel(mapped), ends);
  }
  const [centre, reach] = [estimates.centre, estimates.reach].map((curve) => interpolate(estimates.at, curve, score));
  const outer = [
    ...[levels[0], levels[levels.length - 1]].flatMap(boundsOf).filter(Number.isFinite),
    ...estimates.seen,
  ];
  const ends = [centre - reach, centre + reach].map((end) => clamp(end, Math.min(...outer), Math.max(...outer)));
  return around(inLevel(centre), ends);
}

/** An interval that was fitted in the unit decides the one in levels, so that the two never disagree. */
function levelsReached(scale: Scale, { low, high }: { low: number; high: number }): { low: number; high: number } {
  // An end that only touches the next range does not reach it.
  const [from, to] = [low, high].map((end) => scoreOfValue(scale, end) ?? NaN).sort((a, b) => a - b);
  return { low: levelOf(from + 1e-9, scale.levels.length), high: levelOf(to - 1e-9, scale.levels.length) };
}

function usualPrediction(scale: Scale, calibration: Calibration, score: number, novelty: number): Prediction {
  const level = levelOf(score, scale.levels.length);
  const probabilities = probabilitiesOf(calibration, score);
  const likely = intervalOf(probabilities, level, calibration.floor);
  const estimate = estimateOf(scale, calibration, score, likely);
  const { low, high } = estimate && typeof calibration.estimates === 'object' ? levelsReached(scale, estimate) : likely;
  const interval = { low: Math.min(low, level), high: Math.max(high, level), coverage: calibration.coverage };
  return {
    score,
    level,
    label: scale.levels[level].label,
    probabilities,
    interval,
    novelty,
    ...(estimate && { estimate }),
  };
}

/** All that follows from a score after φ. Of an unfamiliar picture nothing is known, so every level is as likely. */
export function predictionOf(scale: Scale, calibration: Calibration, score: number, novelty: number): Prediction {
  const { widening, coverage } = calibration;
  const usual = usualPrediction(scale, calibration, score, novelty);
  if (!widening || novelty <= widening.from) return usual;
  if (!isUnfamiliar(usual)) {
    const factor = 1 + widening.slope * (novelty / widening.from - 1);
    return usualPrediction(scale, widenedBy(calibration, factor), score, novelty);
  }
  const { length } = scale.levels;
  const interval = { low: 0, high: length - 1, coverage };
  const whole = estimateOf(scale, { ...calibration, estimates: 'levels' }, score, interval);
  const { estimate } = usual;
  return {
    ...usual,
    probabilities: scale.levels.map(() => 1 / length),
    interval,
    ...(estimate &&
      whole && { estimate: around(estimate.value, [estimate.low, estimate.high, whole.low, whole.high]) }),
  };
}
