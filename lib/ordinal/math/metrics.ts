import { costMatrix } from './costs';
import { dot, mean, range, sum } from './numbers';
import type { Figures, Metric } from './types';

type Confusion = readonly (readonly number[])[];

export function confusionOf(truths: readonly number[], answers: readonly number[], levelCount: number): number[][] {
  const confusion = emptyTable(levelCount);
  truths.forEach((truth, i) => confusion[truth][answers[i]]++);
  return confusion;
}

function margins(confusion: Confusion): { truths: number[]; answers: number[] } {
  return {
    truths: confusion.map(sum),
    answers: confusion.map((_, answer) => sum(confusion.map((row) => row[answer]))),
  };
}

function average(confusion: Confusion, value: (truth: number, answer: number) => number): number {
  let total = 0;
  let count = 0;
  confusion.forEach((row, truth) =>
    row.forEach((cell, answer) => {
      if (cell > 0) total += cell * value(truth, answer);
      count += cell;
    }),
  );
  return count > 0 ? total / count : 0;
}

/** The share of answers at most `distance` levels from the truth. */
export function within(confusion: Confusion, distance: number): number {
  return average(confusion, (truth, answer) => (Math.abs(truth - answer) <= distance ? 1 : 0));
}

/** 1 − the squared error over that of answers dealt out by chance. It is 0 where chance makes no error. */
export function kappa(confusion: Confusion): number {
  const { truths, answers } = margins(confusion);
  const square = (truth: number, answer: number): number => (truth - answer) ** 2;
  const byChance = average(
    truths.map((count) => answers.map((other) => count * other)),
    square,
  );
  return byChance > 0 ? 1 - average(confusion, square) / byChance : 0;
}

/** Each level's mean rank, less the mean of all ranks. */
function centredRanks(counts: readonly number[]): number[] {
  let below = -sum(counts) / 2;
  return counts.map((count) => (below += count) - count / 2);
}

/** The correlation of ranks, with ties sharing their mean rank. It is 0 where either side is constant. */
function spearman(confusion: Confusion): number {
  const { truths, answers } = margins(confusion);
  const a = centredRanks(truths);
  const b = centredRanks(answers);
  const spread = Math.sqrt(average(confusion, (y) => a[y] ** 2) * average(confusion, (_, q) => b[q] ** 2));
  return spread > 0 ? average(confusion, (y, q) => a[y] * b[q]) / spread : 0;
}

/** The figure that a metric wants low: its mean cost, or 1 − κ for `qwk`. */
export function costOf(confusion: Confusion, metric: Metric): number {
  if (metric === 'qwk') return 1 - kappa(confusion);
  const costs = costMatrix(metric, confusion.map(sum));
  return average(confusion, (truth, answer) => costs[truth][answer]);
}

/** `measure([0, 1, 2], [0, 1, 1], 3).mae` is ⅓. */
export function measure(
  truths: readonly number[],
  answers: readonly number[],
  levelCount: number,
  metric: Metric = 'mae',
): Figures {
  const confusion = confusionOf(truths, answers, levelCount);
  const errors = truths.map((truth, i) => Math.abs(truth - answers[i]));
  return {
    count: truths.length,
    mae: mean(errors),
    macroMae: costOf(confusion, 'macro-mae'),
    rmse: Math.sqrt(dot(errors, errors) / errors.length),
    accuracy: within(confusion, 0),
    withinOne: within(confusion, 1),
    kappa: kappa(confusion),
    spearman: spearman(confusion),
    cost: costOf(confusion, metric),
    confusion,
  };
}

/** Zeros, with a row and a column for each level. */
export function emptyTable(levelCount: number): number[][] {
  return range(levelCount).map(() => new Array<number>(levelCount).fill(0));
}
