/** From a head's out-of-sample scores to thresholds, calibration and honest figures. */
import { evaluate, evaluateInUnit } from '../math/evaluation';
import { pick, quantile, range } from '../math/numbers';
import { answerOf, crossFit, fitScoreMapping, type Answer, type ScoreMapping } from '../math/score-mapping';
import { countLevels } from '../math/scale';
import type { Evaluation, Note, Scale } from '../math/types';
import type { Task } from './head/fit';
import { NO_FAIR_PICTURES, trustNotes } from './notes';
import { foldsAmong, type Plan } from './plan';

/** Novelty is 1 this far beyond the distance that all but 2% of the run's own pictures stay within. */
const FAMILIAR = { share: 0.98, margin: 1.08 };

export interface Conclusion extends ScoreMapping {
  readonly familiarDistance: number;
  readonly findings: Evaluation & { method: Plan['method']; counts: number[]; test?: Evaluation; notes: Note[] };
  /** For each level, the number of groups that show it. */
  readonly distinct: number[];
  /** By row, for the judged and the test pictures. */
  readonly answers: ReadonlyMap<number, Answer>;
}

/** `scores`, `distances` and `values` are by row. */
export function conclude(
  {
    scores,
    trained,
    distances,
  }: { scores: readonly number[]; trained: readonly number[]; distances: readonly number[] },
  { splits, final, test, groups, method, repeats, uncounted, lacksFairRows }: Plan,
  { levels, levelCount, metric, seed }: Task,
  { scale, values = [] }: { scale: Scale; values?: readonly (number | undefined)[] },
): Conclusion {
  const once = (rows: readonly number[]): number[] => rows.filter((row) => !repeats?.has(row));
  const judged = once(splits.flatMap(({ judge }) => judge));
  const scored = judged.map((row) => ({ score: scores[row], truth: levels[row], value: values[row] }));
  const setup = { scale, metric, trained };
  const mapping = fitScoreMapping(scored, setup);
  const answers = new Map([
    ...crossFit(scored, foldsAmong(judged, levels, groups, seed), setup).map(
      (answer, i) => [judged[i], answer] as const,
    ),
    ...test.map((row) => [row, answerOf(mapping, scale, scores[row])] as const),
  ]);
  const numbers = pick(values, final).filter((value) => value !== undefined);
  const evaluation = (rows: readonly number[]): Evaluation => {
    const outcomes = rows.map((row) => ({
      ...(answers.get(row) as Answer),
      truth: levels[row],
      value: values[row],
      subject: groups[row],
    }));
    const inUnit = evaluateInUnit(outcomes, scale, quantile(numbers, 0.5));
    return { ...evaluate(outcomes, levelCount, metric, quantile(pick(levels, final), 0.5)), ...(inUnit && { inUnit }) };
  };
  const counted = judged.filter((row) => !uncounted?.has(row));
  const notes = trustNotes(method === 'optimistic', counted.length, new Set(pick(groups, counted)).size);
  if (lacksFairRows) notes.unshift(NO_FAIR_PICTURES);
  const used = once([...new Set([...final, ...judged])]);
  const groupsByLevel = range(levelCount).map(() => new Set<number>());
  for (const row of used) groupsByLevel[levels[row]].add(groups[row]);
  return {
    ...mapping,
    familiarDistance: Math.max(1e-3, FAMILIAR.margin * quantile(pick(distances, used), FAMILIAR.share)),
    findings: {
      ...evaluation(counted),
      method: lacksFairRows ? 'optimistic' : method,
      counts: countLevels(pick(levels, used), levelCount),
      ...(once(test).length > 0 && { test: evaluation(once(test)) }),
      notes,
    },
    distinct: groupsByLevel.map(({ size }) => size),
    answers,
  };
}
