import { intervalOf, type Calibration } from './calibration';
import { estimateOf } from './estimate';
import { probabilitiesOf } from './link';
import { levelOf } from './scale';
import type { Prediction, Scale } from './types';

/** All that follows from a score after φ. */
export function predictionOf(scale: Scale, calibration: Calibration, score: number, novelty: number): Prediction {
  const level = levelOf(score, scale.levels.length);
  const probabilities = probabilitiesOf(calibration, score);
  const interval = { ...intervalOf(probabilities, level, calibration.floor), coverage: calibration.coverage };
  const estimate = estimateOf(scale, calibration, score, interval);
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
