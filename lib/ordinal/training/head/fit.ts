/** Fits the head, with its penalty and φ chosen on the pictures that each split holds out. */
import { best, dot, interpolate, mean, midway, pick, sum } from '../../math/numbers';
import { phi } from '../../math/phi';
import { seeded, shuffled } from '../../math/random';
import { levelOf, naturalThresholds } from '../../math/scale';
import { membersOf } from '../../math/splits';
import type { Standard } from '../../math/standardise';
import type { Metric, Report } from '../../math/types';
import type { Head } from '../../files/model-file';
import type { Plan, Split } from '../plan';
import { objectiveOf, type Objective } from './objective';
import { preconditionerOf } from './preconditioner';
import { evidenceOf, type Evidence } from './relevance';
import { newColumn, solve, type Column, type Problem } from './solver';
import type { FeatureTable } from './table';

/** The usual penalty is this over the number of pictures. */
const PENALTY = 3000;
const PENALTY_FACTORS = [0.1, 0.33, 1, 3, 10];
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
  /** Those of a head whose features all count as equally relevant. A fit on given evidence has none. */
  readonly evenWeights?: Float32Array;
  /** The thresholds that φ learned with the head, or else the natural ones. */
  readonly trained: number[];
  /** Before φ. A row that a split or another fold judges has that one's score, and any other the final head's. */
  readonly scores: number[];
  readonly learningCurve: Report['learningCurve'];
  /** Of the final rows, and then of each split's. */
  readonly evidence: readonly Evidence[];
}

export interface HeadOptions {
  /** Without it, the held-out pictures decide whether φ learns with the head. */
  readonly phiLearns?: boolean;
  /** From an earlier fit on the same rows, in place of this table's own. That fit has the learning curve, too. */
  readonly evidence?: readonly Evidence[];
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

/** For each share of the learning curve, the rows that each split keeps. */
function smallerFits({ splits, groups }: Plan, seed: number): [number, number[][]][] {
  const subjects = splits.map(({ fit }) =>
    shuffled(membersOf(pick(groups, fit)), seeded(seed)).map((rows) => pick(fit, rows)),
  );
  if (subjects.some(({ length }) => length < CURVE_FROM_SUBJECTS)) return [];
  return CURVE_SHARES.map((share) => [
    share,
    subjects.map((members) => members.slice(0, Math.ceil(share * members.length)).flat()),
  ]);
}

export async function fitHead(
  table: FeatureTable,
  plan: Plan,
  { levels, levelCount, metric, seed }: Task,
  onProgress: (done: number, total: number) => void,
  { phiLearns, evidence: given }: HeadOptions = {},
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

  const evidence = given ?? (await evidenceOf(table, levels, [final, ...splits.map(({ fit }) => fit)]));
  const [whole, ...folds] = evidence;
  const usual = PENALTY / final.length;
  const candidates = PENALTY_FACTORS.map((factor) => folds.map((fold) => newColumn(problem, fold, factor * usual)));
  for (const each of objectives) await solve(problem, each, candidates.flat(), PASSES);
  // A few judges prefer some penalty by chance, so the usual one has a head start that fades as they grow in number.
  const judges = sum(splits.map(({ judge }) => judge.length));
  const plain = best(
    candidates,
    (columns) => Math.log(heldOutLoss(columns)) + Math.log(columns[0].penalty / usual) ** 2 / judges,
  );

  const [{ penalty }] = plain;
  const natural = naturalThresholds(levelCount);
  const bending = (column: Column): Column => ({
    ...newColumn(problem, column, penalty, [column]),
    thresholds: natural,
  });
  const finalPlain = newColumn(problem, whole, penalty, plain);
  const [finalBent, ...bent] = phiLearns === false ? [] : [finalPlain, ...plain].map(bending);
  const smaller: Column[][] = [];
  for (const [share, rowSets] of given ? [] : smallerFits(plan, seed)) {
    const parts = await evidenceOf(table, levels, rowSets);
    smaller.push(parts.map((part) => newColumn(problem, part, penalty / share)));
  }
  const others =
    plan.others.length === 0
      ? []
      : await evidenceOf(
          table,
          levels,
          plan.others.map(({ fit }) => fit),
        );
  const aside = others.map((part) => newColumn(problem, part, penalty));
  const even = given ? undefined : newColumn(problem, { ...whole, relevance: whole.relevance.map(() => 1) }, penalty);
  const columns = [finalPlain, finalBent, even, ...bent, ...smaller.flat(), ...aside].filter(
    (column) => column !== undefined,
  );
  await solve(problem, objective, columns, PASSES);
  problem.preconditioner.dispose();

  const bends = phiLearns ?? heldOutLoss(bent) < (1 - PHI_MARGIN) * heldOutLoss(plain);
  const { weights, bias, scores: finalScores, thresholds: trained = natural } = bends ? finalBent : finalPlain;
  const scores = [...finalScores];
  for (const [row, score] of [...judgedScores(splits, bends ? bent : plain), ...judgedScores(plan.others, aside)])
    scores[row] = interpolate(natural, trained, score, 1);

  const learningCurve = (smaller.length > 0 ? [...smaller, plain] : []).map((columns) => ({
    pictures: Math.round(mean(columns.map(({ rows }) => rows.length))),
    mae: mean(judgedScores(splits, columns).map(([row, score]) => Math.abs(levelOf(score, levelCount) - levels[row]))),
  }));
  return {
    head: rawHead(weights, bias, table.standard),
    weights,
    trained,
    scores,
    learningCurve,
    evidence,
    evenWeights: even?.weights,
  };
}

/** The mean of a head with no φ and another. Two heads that learned in different ways err less together. */
export async function averagedWith(fitted: FittedHead, other: Head, table: FeatureTable): Promise<FittedHead> {
  const weights = other.kernel.map((weight, i) => weight * table.standard.deviation[i]);
  const bias = other.bias + dot(other.kernel, table.standard.mean);
  const [scores] = await table.times([weights]);
  return {
    ...fitted,
    head: { kernel: midway(fitted.head.kernel, other.kernel), bias: Math.fround((fitted.head.bias + other.bias) / 2) },
    weights: midway(fitted.weights, weights),
    scores: fitted.scores.map((score, row) => (score + scores[row] + bias) / 2),
  };
}
