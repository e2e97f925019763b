/** From a head's out-of-sample scores to thresholds, calibration and honest figures. */
import { evaluate, evaluateInUnit } from '../math/evaluation';
import { FAMILIAR_MARGIN } from '../math/novelty';
import { pick, quantile, range } from '../math/numbers';
import { phi } from '../math/phi';
import { answerOf, fitScoreMapping, type Answer, type ScoreMapping } from '../math/score-mapping';
import { countLevels } from '../math/scale';
import { foldSplits } from '../math/splits';
import type { Evaluation, Note, Scale, ValidationScores } from '../math/types';
import { validationScoresOf } from '../math/validation-scores';
import type { Task } from './head/fit';
import { NO_VALIDATION_PICTURES, trustNotes } from './notes';
import { foldsAmong, validationRows, type Plan } from './plan';

/** The share of the run's own pictures that set what is familiar. */
const FAMILIAR = 0.98;

export interface Conclusion extends ScoreMapping {
  readonly familiarDistance: number;
  readonly validation: ValidationScores;
  readonly findings: Evaluation & { method: Plan['method']; counts: number[]; test?: Evaluation; notes: Note[] };
  /** For each level, the number of groups that show it. */
  readonly distinct: number[];
  /** By row, for the validation and the test pictures. */
  readonly answers: ReadonlyMap<number, Answer>;
}

/** A head's scores before φ, by row, and the thresholds that φ learned with it. */
export interface Scores {
  readonly scores: readonly number[];
  readonly trained: readonly number[];
}

export interface ScoredHead extends Scores {
  readonly distances: readonly number[];
  /** The rows that set the thresholds and the intervals, where they are more than the plan's validation rows. */
  readonly calibrating?: readonly number[];
  /** For a head that the validation labels helped to make: its scores without the labels of some rows. */
  without?(rows: ReadonlySet<number>): Scores;
}

/** `values` are by row. */
export function conclude(
  head: ScoredHead,
  plan: Plan,
  { levels, levelCount, metric, seed }: Task,
  { scale, values = [] }: { scale: Scale; values?: readonly (number | undefined)[] },
): Conclusion {
  const { final, test, groups, method, repeats, trainOnly, lacksValidation } = plan;
  const once = (rows: readonly number[]): number[] => rows.filter((row) => !repeats?.has(row));
  const validated = validationRows(plan);
  const { distances, calibrating = validated } = head;
  const mappingOn = (rows: readonly number[], { scores, trained }: Scores): ScoreMapping =>
    fitScoreMapping(
      rows.map((row) => ({ score: scores[row], truth: levels[row], value: values[row], group: groups[row] })),
      { scale, metric, trained },
    );
  const mapping = mappingOn(calibrating, head);
  const crossFitted = new Map<number, Answer>();
  for (const { inside } of foldSplits(foldsAmong(validated, levels, groups, seed))) {
    const unseen = new Set(pick(validated, inside));
    const rest = calibrating.filter((row) => !unseen.has(row));
    // With one fold, there is only its own mapping.
    const blind = rest.length > 0 ? (head.without?.(unseen) ?? head) : head;
    const own = rest.length > 0 ? mappingOn(rest, blind) : mapping;
    for (const row of unseen) crossFitted.set(row, answerOf(own, scale, blind.scores[row]));
  }
  const answers = new Map([
    ...crossFitted,
    ...test.map((row) => [row, answerOf(mapping, scale, head.scores[row])] as const),
  ]);
  const numbers = pick(values, final).filter((value) => value !== undefined);
  const evaluation = (rows: readonly number[]): Evaluation => {
    const results = rows.map((row) => ({
      ...(answers.get(row) as Answer),
      truth: levels[row],
      value: values[row],
      subject: groups[row],
    }));
    const inUnit = evaluateInUnit(results, scale, quantile(numbers, 0.5));
    return { ...evaluate(results, levelCount, metric, quantile(pick(levels, final), 0.5)), ...(inUnit && { inUnit }) };
  };
  const reported = validated.filter((row) => !trainOnly?.has(row));
  const notes = trustNotes(method === 'optimistic', reported.length, new Set(pick(groups, reported)).size);
  if (lacksValidation) notes.unshift(NO_VALIDATION_PICTURES);
  const used = once([...new Set([...final, ...validated])]);
  const groupsByLevel = range(levelCount).map(() => new Set<number>());
  for (const row of used) groupsByLevel[levels[row]].add(groups[row]);
  return {
    ...mapping,
    familiarDistance: Math.max(1e-3, FAMILIAR_MARGIN * quantile(pick(distances, used), FAMILIAR)),
    validation: validationScoresOf(
      calibrating
        .filter((row) => !trainOnly?.has(row))
        .map((row) => ({
          score: answers.get(row)?.score ?? phi(mapping.thresholds, head.scores[row]),
          level: levels[row],
          group: groups[row],
        })),
    ),
    findings: {
      ...evaluation(reported),
      method: lacksValidation ? 'optimistic' : method,
      counts: countLevels(pick(levels, used), levelCount),
      ...(once(test).length > 0 && { test: evaluation(once(test)) }),
      notes,
    },
    distinct: groupsByLevel.map(({ size }) => size),
    answers,
  };
}
