/** Fits the head, with its penalty and φ chosen on the pictures that each split holds out. */
import { best, clamp, dot, interpolate, mean, pick } from '../../core/numbers';
import { phi } from '../../core/phi';
import { seeded, shuffled } from '../../core/random';
import { levelOf, naturalThresholds } from '../../core/scale';
import { membersOf } from '../../core/splits';
import type { Standard } from '../../core/standardise';
import type { Metric, Report } from '../../core/types';
import type { Head } from '../../formats/model-file';
import type { Plan, Split } from '../plan';
import { objectiveOf, type Objective } from './objective';
import { preconditionerOf } from './preconditioner';
import { newColumn, solve, type Column, type Problem } from './solver';
import type { FeatureTable } from './table';

/** For a thousand pictures. More pictures need less. */
const PENALTIES = [0.3, 1, 3, 10, 30];
const PASSES = 12;
/** A trained φ must beat the identity by this share of the loss, so that noise does not choose it. */
const PHI_MARGIN = 0.005;
const CURVE_SHARES = [0.25, 0.5];
const CURVE_FROM_SUBJECTS = 20;

export interface Task {
  readonly levels: readonly number[];
  readonly levelCount: number;
  readonly metric: Metric;
  readonly seed: number;
}

export interface FittedHead {
  /** On raw features. */
  readonly head: Head;
  /** On standardised ones. */
  readonly weights: Float32Array;
  /** The thresholds that φ learned with the head, or else the natural ones. */
  readonly trained: number[];
  /** Before φ. A row that a split judges has the score of that split's head, any other that of the final head. */
  readonly scores: number[];
  readonly learningCurve: Report['learningCurve'];
}

/** A head on standardised features, as one on raw features. */
export function rawHead(weights: Float32Array, bias: number, standard: Standard): Head {
  const kernel = weights.map((weight, i) => weight / standard.deviation[i]);
  return { kernel, bias: Math.fround(bias - dot(kernel, standard.mean)) };
}

/** Each judged row's score after its own split's φ. */
function judgedScores(splits: readonly Split[], columns: readonly Column[]): [number, number][] {
  return splits.flatMap(({ judge }, i) => {
    const { scores, thresholds } = columns[i];
    return judge.map((row): [number, number] => [row, thresholds ? phi(thresholds, scores[row]) : scores[row]]);
  });
}

function smallerSplits({ splits, groups }: Plan, seed: number): Split[][] {
  const subjects = splits.map(({ fit }) =>
    shuffled(membersOf(pick(groups, fit)), seeded(seed)).map((rows) => pick(fit, rows)),
  );
  if (subjects.some(({ length }) => length < CURVE_FROM_SUBJECTS)) return [];
  return CURVE_SHARES.map((share) =>
    splits.map(({ judge }, i) => ({ judge, fit: subjects[i].slice(0, Math.ceil(share * subjects[i].length)).flat() })),
  );
}

/** Without `phiLearns`, the held-out pictures decide whether it does. */
export async function fitHead(
  table: FeatureTable,
  plan: Plan,
  { levels, levelCount, metric, seed }: Task,
  onProgress: (done: number, total: number) => void,
  phiLearns?: boolean,
): Promise<FittedHead> {
  const { splits, final } = plan;
  // A flat cost gives a weak signal far from the truth, so every other metric starts from the solution for `mae`.
  const objectives = [...new Set<Metric>(['mae', metric])].map((each) =>
    objectiveOf(each, pick(levels, final), levelCount),
  );
  const objective = objectives.at(-1) as Objective;
  let passes = 0;
  const onPass = (): void => onProgress(++passes, (objectives.length + 1) * PASSES);
  const problem: Problem = {
    table,
    levels,
    levelCount,
    preconditioner: await preconditionerOf(table, seeded(seed)),
    onPass,
  };
  const heldOutLoss = (columns: readonly Column[]): number =>
    mean(judgedScores(splits, columns).map(([row, score]) => objective.loss(score, levels[row])));

  const shrink = clamp(Math.sqrt(1000 / final.length), 0.1, 2);
  const candidates = PENALTIES.map((penalty) => splits.map(({ fit }) => newColumn(problem, fit, penalty * shrink)));
  for (const each of objectives) await solve(problem, each, candidates.flat(), PASSES);
  const plain = best(candidates, heldOutLoss);

  const [{ penalty }] = plain;
  const natural = naturalThresholds(levelCount);
  const bending = (column: Column): Column => ({ ...column, thresholds: natural });
  const bent = plain.map((column) => bending(newColumn(problem, column.rows, penalty, [column])));
  const finals = [newColumn(problem, final, penalty, plain), bending(newColumn(problem, final, penalty, plain))];
  const smaller = smallerSplits(plan, seed).map((parts, i) =>
    parts.map(({ fit }) => newColumn(problem, fit, penalty / Math.sqrt(CURVE_SHARES[i]))),
  );
  await solve(problem, objective, [...bent, ...finals, ...smaller.flat()], PASSES);
  problem.preconditioner.dispose();

  const bends = phiLearns ?? heldOutLoss(bent) < (1 - PHI_MARGIN) * heldOutLoss(plain);
  const { weights, bias, scores: finalScores, thresholds: trained = natural } = finals[bends ? 1 : 0];
  const scores = [...finalScores];
  for (const [row, score] of judgedScores(splits, bends ? bent : plain))
    scores[row] = interpolate(natural, trained, score, 1);

  const learningCurve = (smaller.length > 0 ? [...smaller, plain] : []).map((columns) => ({
    pictures: Math.round(mean(columns.map(({ rows }) => rows.length))),
    mae: mean(judgedScores(splits, columns).map(([row, score]) => Math.abs(levelOf(score, levelCount) - levels[row]))),
  }));
  return { head: rawHead(weights, bias, table.standard), weights, trained, scores, learningCurve };
}

/** The mean of a head with no φ and another. Two heads that learned in different ways err less together. */
export async function averagedWith(fitted: FittedHead, other: Head, table: FeatureTable): Promise<FittedHead> {
  const weights = other.kernel.map((weight, i) => weight * table.standard.deviation[i]);
  const bias = other.bias + dot(other.kernel, table.standard.mean);
  const [scores] = await table.times([weights]);
  const between = (own: Float32Array, others: Float32Array): Float32Array =>
    own.map((value, i) => (value + others[i]) / 2);
  return {
    ...fitted,
    head: { kernel: between(fitted.head.kernel, other.kernel), bias: Math.fround((fitted.head.bias + other.bias) / 2) },
    weights: between(fitted.weights, weights),
    scores: fitted.scores.map((score, row) => (score + scores[row] + bias) / 2),
  };
}
