/** From a head's out-of-sample scores to thresholds, calibration and honest figures. */
import { evaluate } from '../core/evaluation';
import { pick, quantile } from '../core/numbers';
import { crossFit, fitReading, outcomeOf, type Reading, type ScoredOutcome } from '../core/reading';
import { countLevels } from '../core/scale';
import type { Evaluation, Note } from '../core/types';
import type { Task } from './head/fit';
import { overlapNote, trustNotes } from './notes';
import { foldsAmong, type Plan } from './plan';

/** Novelty is 1 this far beyond the distance that all but 2% of the run's own pictures stay within. */
const FAMILIAR = { share: 0.98, margin: 1.08 };

export interface Conclusion extends Reading {
  readonly familiarDistance: number;
  readonly findings: Evaluation & { method: Plan['method']; counts: number[]; test?: Evaluation; notes: Note[] };
  /** By row, for the judged and the test pictures. */
  readonly outcomes: ReadonlyMap<number, ScoredOutcome>;
}

/** `scores` and `distances` are by row. `setAside` is the number of pictures that were meant for the test. */
export function conclude(
  {
    scores,
    trained,
    distances,
  }: { scores: readonly number[]; trained: readonly number[]; distances: readonly number[] },
  { splits, final, test, groups, method }: Plan,
  { levels, levelCount, metric, seed }: Task,
  setAside = test.length,
): Conclusion {
  const judged = splits.flatMap(({ judge }) => judge);
  const scored = {
    scores: pick(scores, judged),
    truths: pick(levels, judged),
    folds: foldsAmong(judged, levels, groups, seed),
  };
  const reading = fitReading(scored, metric, trained);
  const outcomes = new Map([
    ...crossFit(scored, metric, trained).map((outcome, i) => [judged[i], outcome] as const),
    ...test.map((row) => [row, outcomeOf(reading, scores[row], levels[row])] as const),
  ]);
  const guess = quantile(pick(levels, final), 0.5);
  const evaluation = (rows: readonly number[]): Evaluation =>
    evaluate(
      rows.map((row) => ({ ...(outcomes.get(row) as ScoredOutcome), subject: groups[row] })),
      levelCount,
      metric,
      guess,
    );
  const notes = trustNotes(method === 'optimistic', judged.length, new Set(pick(groups, judged)).size);
  if (setAside > test.length) notes.push(overlapNote(setAside - test.length));
  const used = [...new Set([...final, ...judged])];
  return {
    ...reading,
    familiarDistance: Math.max(1e-3, FAMILIAR.margin * quantile(pick(distances, used), FAMILIAR.share)),
    findings: {
      ...evaluation(judged),
      method,
      counts: countLevels(pick(levels, used), levelCount),
      ...(test.length > 0 && { test: evaluation(test) }),
      notes,
    },
    outcomes,
  };
}
