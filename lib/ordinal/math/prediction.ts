import { intervalOf, type Calibration } from './calibration';
import { estimateOf } from './estimate';
import { probabilitiesOf } from './link';
import { levelOf } from './scale';
import type { Prediction, Scale } from './types';
import { scoreOfValue } from './units';

/** An interval that was fitted in the unit decides the one in levels, so that the two never disagree. */
function levelsReached(scale: Scale, { low, high }: { low: number; high: number }): { low: number; high: number } {
  // An end that only touches the next range does not reach it.
  const [from, to] = [low, high].map((end) => scoreOfValue(scale, end) ?? NaN).sort((a, b) => a - b);
  return { low: levelOf(from + 1e-9, scale.levels.length), high: levelOf(to - 1e-9, scale.levels.length) };
}

/** All that follows from a score after φ. */
export function predictionOf(scale: Scale, calibration: Calibration, score: number, novelty: number): Prediction {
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
