/** A metric is a cost C(y, q) of answering q when the truth is y. */
import { RungError } from './errors';
import { deviation, range, sum } from './numbers';
import { countLevels } from './scale';
import type { Metric } from './types';

/** Where costs are flat, an error of one standard deviation of the labels adds this share of their smallest step. */
const TIE_BREAK = 0.05;

/** `costs[truth][answer]`. */
export type Costs = readonly (readonly number[])[];

/** Refuses costs that are not zero at the truth, or that fall as the answer moves away from it. */
export function checkCosts(costs: Costs, levelCount: number): void {
  const refuse = (cause: string): never => {
    throw new RungError('bad-input', `The cost matrix is invalid: ${cause}.`);
  };
  if (!Array.isArray(costs) || costs.length !== levelCount || costs.some((row) => row?.length !== levelCount)) {
    refuse(`it needs ${levelCount} rows of ${levelCount} numbers, one for each level`);
  }
  costs.forEach((row, truth) => {
    for (const answer of range(levelCount)) {
      const cell = `costs[${truth}][${answer}]`;
      const nearer = answer + Math.sign(truth - answer);
      if (!Number.isFinite(row[answer])) refuse(`${cell} is not a finite number`);
      if (answer === truth && row[answer] !== 0) refuse(`${cell} is a right answer, so it must be 0`);
      if (row[answer] < row[nearer]) {
        refuse(`${cell} is less than costs[${truth}][${nearer}], but a worse answer may not cost less`);
      }
    }
  });
  if (costs.every((row: readonly number[]) => sum(row) === 0)) refuse('every cost is 0, so there is nothing to learn');
}

function table(levelCount: number, cost: (distance: number, truth: number) => number): Costs {
  return range(levelCount).map((truth) => range(levelCount).map((answer) => cost(Math.abs(answer - truth), truth)));
}

/**
 * The costs of a metric. `counts` holds the number of samples of each level; only `macro-mae` looks past its length.
 * `costMatrix('mse', [1, 1, 1])[0]` is [0, 1, 4].
 */
export function costMatrix(metric: Metric, counts: readonly number[]): Costs {
  const levelCount = counts.length;
  switch (metric) {
    case 'mae':
      return table(levelCount, (distance) => distance);
    case 'accuracy':
      return table(levelCount, (distance) => Math.min(1, distance));
    case 'mse':
    case 'qwk':
      return table(levelCount, (distance) => distance ** 2);
    case 'macro-mae': {
      // Divided by the number of levels that occur, so that the mean cost is the macro-MAE itself.
      const perLevel = sum(counts) / counts.filter((count) => count > 0).length;
      return table(levelCount, (distance, truth) => (counts[truth] > 0 ? (distance * perLevel) / counts[truth] : 0));
    }
  }
  if (typeof metric === 'object' && metric !== null && 'costs' in metric) {
    checkCosts(metric.costs, levelCount);
    return metric.costs;
  }
  if (typeof metric === 'object' && metric !== null && 'within' in metric) {
    if (Number.isInteger(metric.within) && metric.within >= 0 && metric.within < levelCount - 1) {
      return table(levelCount, (distance) => (distance > metric.within ? 1 : 0));
    }
    const cause = `on ${levelCount} levels it must be a whole number from 0 to ${levelCount - 2}`;
    throw new RungError('bad-input', `The metric's "within" is ${metric.within}, but ${cause}.`);
  }
  const known = 'mae, accuracy, mse, qwk, macro-mae, { within } or { costs }';
  throw new RungError('bad-input', `${JSON.stringify(metric)} is no metric. Choose ${known}.`);
}

/**
 * The metric, with a little for the distance added where its costs are flat. Under `within 1` alone, the lowest and the
 * highest level would never be answered, however plain the picture, to save one miss in a thousand.
 */
export function withTiesBroken(metric: Metric, truths: readonly number[], levelCount: number): Metric {
  if (typeof metric === 'string' && metric !== 'accuracy') return metric;
  const costs = costMatrix(metric, countLevels(truths, levelCount));
  const steps = costs.flatMap((row) => row.slice(1).map((cost, k) => Math.abs(cost - row[k])));
  if (steps.every((step) => step > 0)) return metric;
  const smallest = steps.reduce((least, step) => (step > 0 ? Math.min(least, step) : least), Infinity);
  const perLevel = (TIE_BREAK * smallest) / Math.max(1, deviation(truths));
  return { costs: costs.map((row, truth) => row.map((cost, answer) => cost + perLevel * Math.abs(answer - truth))) };
}
