/** From a score and a novelty to all that a model says. The exports' scripts do the same: see files/exports/answer-snippets.ts. */
import type { Manifest } from '../files/manifest';
import { isUnfamiliar } from '../math/novelty';
import { predictionOf } from '../math/prediction';
import { verdictOf } from '../math/rules';
import type { Prediction } from '../math/types';
import { expectedMiss } from '../math/unsure';
import type { Measure } from './live-reading';

export function answerOf(
  { scale, calibration, rule }: Manifest,
  unsureLimit: number,
  { score, novelty, cause }: Measure,
): Prediction {
  const prediction = predictionOf(scale, calibration, score, novelty);
  return {
    ...prediction,
    ...(novelty > (calibration.widening?.from ?? Infinity) && { differs: cause ?? 'otherwise' }),
    ...(!isUnfamiliar(prediction) && expectedMiss(prediction) > unsureLimit && { unsure: true }),
    ...(rule && { rule: verdictOf(rule, prediction) }),
  };
}
