/** The last step of every run: thresholds, φ and calibration from out-of-sample scores. */
import { calibrate, COVERAGE, type Calibration } from './calibration';
import { phi } from './phi';
import { predictionOf } from './prediction';
import { fitThresholds } from './thresholds';
import type { Metric, Prediction, Scale } from './types';
import { isRange } from './units';
import { fitValueCurves } from './value-curves';

/** Fewer numbers than this cannot vouch for an interval. */
const LEAST_VALUES = 20;

/** What turns a head's score into a level and its interval. */
export interface ScoreMapping {
  readonly thresholds: number[];
  readonly calibration: Calibration;
}

export interface ScoredRow {
  /** The head's score, before φ. */
  readonly score: number;
  readonly truth: number;
  /** As `valuesOf` gives it. */
  readonly value?: number;
  /** Rows of one group with one value say the same thing. */
  readonly group?: number;
}

export interface MappingSetup {
  readonly scale: Scale;
  readonly metric: Metric;
  /** The thresholds that φ learned with the head. */
  readonly trained: readonly number[];
}

/** Curves are fitted where most rows have a number, and the numbers say more than the levels do. */
function estimatesFor(rows: readonly ScoredRow[], scores: readonly number[], scale: Scale): Calibration['estimates'] {
  const known = rows.flatMap(({ value, truth }, row) => (value === undefined ? [] : [{ value, truth, row }]));
  const finer = known.filter(({ value, truth }) => isRange(scale.levels[truth]) || value !== scale.levels[truth].value);
  if (known.length < Math.max(LEAST_VALUES, rows.length / 2) || finer.length < known.length / 2) return 'levels';
  return fitValueCurves(
    known.map(({ row }) => scores[row]),
    known.map(({ value }) => value),
    COVERAGE,
    new Set(known.map(({ row, value }) => `${rows[row].group ?? -1 - row} ${value}`)).size,
  );
}

export function fitScoreMapping(rows: readonly ScoredRow[], { scale, metric, trained }: MappingSetup): ScoreMapping {
  const truths = rows.map(({ truth }) => truth);
  const thresholds = fitThresholds({ scores: rows.map(({ score }) => score), truths }, metric, trained);
  const scores = rows.map(({ score }) => phi(thresholds, score));
  // The answer of least absolute error is the median. Other metrics choose another on purpose.
  const calibration = calibrate(scores, truths, scale.levels.length, metric === 'mae');
  return { thresholds, calibration: { ...calibration, estimates: estimatesFor(rows, scores, scale) } };
}

export type Answer = Pick<Prediction, 'score' | 'level' | 'interval' | 'estimate'>;

export function answerOf({ thresholds, calibration }: ScoreMapping, scale: Scale, headScore: number): Answer {
  const { score, level, interval, estimate } = predictionOf(scale, calibration, phi(thresholds, headScore), 0);
  return { score, level, interval, estimate };
}
