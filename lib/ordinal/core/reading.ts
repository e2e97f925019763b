/** The last step of every run: thresholds, φ and calibration from out-of-sample scores, and their honest outcomes. */
import { calibrate, intervalOf, type Calibration } from './calibration';
import type { Outcome } from './evaluation';
import { probabilitiesOf } from './link';
import { phi } from './phi';
import { levelOf } from './scale';
import { foldSplits } from './splits';
import { fitThresholds, subset, type Scored } from './thresholds';
import type { Metric } from './types';

/** How a model reads its head's score. */
export interface Reading {
  readonly thresholds: number[];
  readonly calibration: Calibration;
}

export interface ScoredOutcome extends Outcome {
  /** After φ. */
  readonly score: number;
}

export function fitReading(scored: Scored, metric: Metric, trained: readonly number[]): Reading {
  const thresholds = fitThresholds(scored, metric, trained);
  const scores = scored.scores.map((score) => phi(thresholds, score));
  return { thresholds, calibration: calibrate(scores, scored.truths, trained.length + 1) };
}

export function outcomeOf({ thresholds, calibration }: Reading, headScore: number, truth: number): ScoredOutcome {
  const score = phi(thresholds, headScore);
  const level = levelOf(score, thresholds.length + 1);
  return { truth, score, level, interval: intervalOf(probabilitiesOf(calibration, score), level, calibration.floor) };
}

/** Each row's outcome under a reading fitted to the other folds. With one fold, the trained thresholds stand. */
export function crossFit(scored: Scored, metric: Metric, trained: readonly number[]): ScoredOutcome[] {
  const outcomes = new Array<ScoredOutcome>(scored.scores.length);
  for (const { inside, outside } of foldSplits(scored.folds)) {
    const reading = fitReading(outside.length > 0 ? subset(scored, outside) : scored, metric, trained);
    for (const row of inside) outcomes[row] = outcomeOf(reading, scored.scores[row], scored.truths[row]);
  }
  return outcomes;
}
