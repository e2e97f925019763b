/** Which answers are the likeliest to be wrong. */
import type { Calibration } from './calibration';
import { probabilitiesOf } from './link';
import { spreadOver } from './lists';
import { quantile, sum } from './numbers';
import { levelOf } from './scale';
import type { Prediction } from './types';

/** The share of the validation pictures that are unsure, and the expected miss in levels below which none is. */
const UNSURE = { share: 0.2, leastMiss: 0.25 };

export function expectedMiss({ probabilities, level }: Pick<Prediction, 'probabilities' | 'level'>): number {
  return sum(probabilities.map((probability, other) => probability * Math.abs(other - level)));
}

/** The expected miss above which an answer is unsure. `scores` are those of the validation pictures, in order. */
export function unsureLimit(calibration: Calibration, scores: readonly number[]): number {
  const misses = spreadOver(scores, 200).map((score) => {
    const probabilities = probabilitiesOf(calibration, score);
    return expectedMiss({ probabilities, level: levelOf(score, probabilities.length) });
  });
  return Math.max(UNSURE.leastMiss, misses.length > 0 ? quantile(misses, 1 - UNSURE.share) : 0);
}
