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
import { newColumn, solve, type Column, type HeadProblem } from './solver';
import type { FeatureTable } from './table';

/** The usual penalty is this over the number of pictures. */
const PENALTY = 3000;
const PENALTY_FACTORS = [0.1, 0.33, 1, 3, 10];
const PASSES = 12;
/** A trained φ must beat the identity by this share of the loss, so that noise does not choose it. */
const PHI_MARGIN = 0.005;
/** The held-out views' share in the loss by which the penalty and φ are chosen. */
const VIEW_SHARE = 0.3;
const CURVE_SHARES = [0.25, 0.5];
const CURVE_FROM_SUBJECTS = 20;

export interface Task {
  readonly levels: readonly number[];
  readonly levelCount: number;
  readonly metric: Metric;
  readonly seed: number;
}

export interface FittedHead {
  /** The head, on raw features. */
  readonly head: Head;
  /** Its weights on standardised features. */
  readonly weights: Float32Array;
  /** With the option `even`: the weights of a head whose features all count as equally relevant. */
  readonly evenWeights?: Float32Array;
  /** The thresholds that φ learned with the head, or else the natural ones. */
  readonly trained: number[];
  /** Each row's score before φ: from the head that held it out, or from the final head if none did. */
  readonly scores: number[];
  readonly learningCurve: Report['learningCurve'];
  /** The evidence from the final rows, and then from each split's. */
  readonly evidence: readonly Evidence[];
}

export interface HeadOptions {
  /** Whether φ learns with the head. By default, the held-out pictures decide. */
  readonly phiLearns?: boolean;
  /** Whether to give `evenWeights` too. */
  readonly even?: boolean;
  /** Of the usual penalty, which suits thousands of features. */
  readonly penaltyShare?: number;
}

export type OnProgress = (done: number, total: number) => void;

/** A problem with its penalty chosen. Its preconditioner is the receiver's to dispose of. */
interface Search {
  readonly problem: HeadProblem;
  readonly objective: Objective;
  /** Each split's head at that penalty. */
  readonly plain: Column[];
  /** The head on the final rows, not yet solved. */
  readonly final: Column;
  heldOutLoss(columns: readonly Column[]): number;
}

/** A head on standardised features, as one on raw features. */
export function rawHead(weights: Float32Array, bias: number, standard: Standard): Head {
  const kernel = weights.map((weight, i) => weight / standard.deviation[i]);
  return { kernel, bias: Math.fround(bias - dot(kernel, standard.mean)) };
}

/** Each validation row's score after its own split's φ. */
function validationScores(splits: readonly Split[], columns: readonly Column[]): [number, number][] {
  return splits.flatMap(({ validation }, i) => {
    const { scores, thresholds } = columns[i];
    return validation.map((row): [number, number] => [row, thresholds ? phi(thresholds, scores[row]) : scores[row]]);
  });
}

/** The splits with each view held out beside its picture. */
function withViews(splits: readonly Split[], { pairs }: FeatureTable): Split[] {
  return splits.map(({ fit, validation }) => {
    const own = new Set(validation);
    return { fit, validation: [...validation, ...pairs.filter(({ row }) => own.has(row)).map(({ view }) => view)] };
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

async function searchPenalty(
  table: FeatureTable,
  { splits, final }: Plan,
  { levels, levelCount, metric, seed }: Task,
  [whole, ...folds]: readonly Evidence[],
  onProgress: OnProgress,
  penaltyShare = 1,
): Promise<Search> {
  // A flat cost gives a weak signal far from the truth, so every other metric starts from the solution for `mae`.
  const objectives = [...new Set<Metric>(['mae', metric])].map((each) =>
    objectiveOf(each, pick(levels, final), levelCount),
  );
  const objective = objectives.at(-1) as Objective;
  let passes = 0;
  const onPass = (): void => onProgress(++passes, (objectives.length + 1) * PASSES);
  const preconditioner = await preconditionerOf(table, seeded(seed));
  const problem: HeadProblem = { table, levels, levelCount, preconditioner, onPass };
  const pictureOf = new Map(table.pairs.flatMap(({ row, view, weight }) => (weight > 0 ? [[view, row]] : [])));
  const splitsWithViews = withViews(splits, table);
  function heldOutLoss(columns: readonly Column[]): number {
    const scores = validationScores(splitsWithViews, columns);
    const lossOf = ([row, score]: [number, number]): number => objective.loss(score, levels[pictureOf.get(row) ?? row]);
    const own = mean(scores.filter(([row]) => row < levels.length).map(lossOf));
    const views = scores.filter(([row]) => pictureOf.has(row)).map(lossOf);
    return views.length > 0 ? own + VIEW_SHARE * (mean(views) - own) : own;
  }

  const usual = (penaltyShare * PENALTY) / final.length;
  const candidates = PENALTY_FACTORS.map((factor) => folds.map((fold) => newColumn(problem, fold, factor * usual)));
  for (const each of objectives) await solve(problem, each, candidates.flat(), PASSES);
  // A few validation rows prefer some penalty by chance, so the usual one has a head start that fades as they grow in number.
  const count = sum(splits.map(({ validation }) => validation.length));
  const plain = best(
    candidates,
    (columns) => Math.log(heldOutLoss(columns)) + Math.log(columns[0].penalty / usual) ** 2 / count,
  );
  return { problem, objective, plain, final: newColumn(problem, whole, plain[0].penalty, plain), heldOutLoss };
}

/** The solved head, with the held-out scores in place of its own. */
function headOf(
  { table, levelCount }: HeadProblem,
  { weights, bias, scores: own, thresholds }: Column,
  heldOut: readonly [row: number, score: number][],
): Pick<FittedHead, 'head' | 'weights' | 'trained' | 'scores'> {
  const natural = naturalThresholds(levelCount);
  const trained = thresholds ?? natural;
  const scores = [...own];
  for (const [row, score] of heldOut) scores[row] = interpolate(natural, trained, score, 1);
  return { head: rawHead(weights, bias, table.standard), weights, trained, scores };
}

export async function fitHead(
  table: FeatureTable,
  plan: Plan,
  task: Task,
  onProgress: OnProgress,
  options: HeadOptions = {},
): Promise<FittedHead> {
  const { levels, levelCount, seed } = task;
  const { splits, others } = plan;
  const evidence = await evidenceOf(table, levels, [plan.final, ...splits.map(({ fit }) => fit)]);
  const search = await searchPenalty(table, plan, task, evidence, onProgress, options.penaltyShare);
  const { problem, objective, plain, final, heldOutLoss } = search;
  const { penalty } = final;
  const columnsOn = async (rowSets: readonly (readonly number[])[], share = 1): Promise<Column[]> =>
    (rowSets.length > 0 ? await evidenceOf(table, levels, rowSets) : []).map((part) =>
      newColumn(problem, part, penalty / share),
    );

  const bending = (column: Column): Column => ({
    ...newColumn(problem, column, penalty, [column]),
    thresholds: naturalThresholds(levelCount),
  });
  const allBent = options.phiLearns === false ? [] : [final, ...plain].map(bending);
  const smaller: Column[][] = [];
  for (const [share, rowSets] of smallerFits(plan, seed)) smaller.push(await columnsOn(rowSets, share));
  const aside = await columnsOn(others.map(({ fit }) => fit));
  const evenly = { ...evidence[0], relevance: evidence[0].relevance.map(() => 1) };
  const even = options.even ? [newColumn(problem, evenly, penalty)] : [];
  await solve(problem, objective, [final, ...allBent, ...even, ...smaller.flat(), ...aside], PASSES);
  problem.preconditioner.dispose();

  const [finalBent, ...bent] = allBent;
  const bends = options.phiLearns ?? heldOutLoss(bent) < (1 - PHI_MARGIN) * heldOutLoss(plain);
  const heldOut = validationScores(withViews([...splits, ...others], table), [...(bends ? bent : plain), ...aside]);
  const counts = (row: number): boolean => !plan.repeats?.has(row);
  const learningCurve = (smaller.length > 0 ? [...smaller, plain] : []).map((columns) => ({
    pictures: Math.round(mean(columns.map(({ rows }) => rows.filter(counts).length))),
    mae: mean(
      validationScores(splits, columns)
        .filter(([row]) => counts(row))
        .map(([row, score]) => Math.abs(levelOf(score, levelCount) - levels[row])),
    ),
  }));
  const head = headOf(problem, bends ? finalBent : final, heldOut);
  return { ...head, learningCurve, evidence, evenWeights: even.at(0)?.weights };
}

/** A head with no φ on new features of the same rows. `evidence` is an earlier fit's, in place of this table's own. */
export async function refitHead(
  table: FeatureTable,
  plan: Plan,
  task: Task,
  evidence: readonly Evidence[],
  onProgress: OnProgress,
): Promise<FittedHead> {
  const { problem, objective, plain, final } = await searchPenalty(table, plan, task, evidence, onProgress);
  await solve(problem, objective, [final], PASSES);
  problem.preconditioner.dispose();
  return {
    ...headOf(problem, final, validationScores(withViews(plan.splits, table), plain)),
    learningCurve: [],
    evidence,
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

/** For each trial, every row's score by a plain head that learns that trial's levels from its rows alone. */
export async function trialScores(
  table: FeatureTable,
  { levelCount, seed }: Task,
  trials: readonly { rows: readonly number[]; levels: readonly number[] }[],
): Promise<ArrayLike<number>[]> {
  const preconditioner = await preconditionerOf(table, seeded(seed));
  const scores = [];
  for (const { rows, levels } of trials) {
    const problem: HeadProblem = { table, levels, levelCount, preconditioner, onPass: () => undefined };
    const [evidence] = await evidenceOf(table, levels, [rows]);
    const column = newColumn(problem, evidence, PENALTY / rows.length);
    await solve(problem, objectiveOf('mae', pick(levels, rows), levelCount), [column], PASSES);
    scores.push(column.scores);
  }
  preconditioner.dispose();
  return scores;
}
