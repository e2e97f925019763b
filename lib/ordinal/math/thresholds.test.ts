import fc from 'fast-check';
import { expect, test } from 'vitest';
import { costMatrix } from './costs';
import { measure } from './metrics';
import { range, rank } from './numbers';
import { naturalThresholds } from './scale';
import { validCosts } from './testing/arbitraries';
import { noisy } from './testing/noisy';
import { fitThresholds, searchForMetric, searchThresholds } from './thresholds';

const thresholdCost = ({ scores, truths }, thresholds: number[], metric) =>
  measure(
    truths,
    scores.map((score) => rank(thresholds, score)),
    thresholds.length + 1,
    metric,
  ).cost;

function* everyChoice(count: number, from: number, to: number): Generator<number[]> {
  if (count === 0) yield [];
  else
    for (let first = from; first <= to; first++)
      for (const rest of everyChoice(count - 1, first, to)) yield [first, ...rest];
}

test('the dynamic programme finds the cost that brute force finds, with tied scores too', () => {
  const cases = fc
    .integer({ min: 2, max: 4 })
    .chain((count) =>
      fc.tuple(validCosts(count), fc.array(fc.tuple(fc.nat(6), fc.nat(count - 1)), { minLength: 1, maxLength: 14 })),
    );
  fc.assert(
    fc.property(cases, ([costs, rows]) => {
      const total = (thresholds: number[]) =>
        rows.reduce((sum, [score, truth]) => sum + costs[truth][rank(thresholds, score)], 0);
      const found = searchThresholds(
        rows.map(([score]) => score),
        rows.map(([, truth]) => truth),
        costs,
      );
      expect(found).toEqual(found.toSorted((a, b) => (a < b ? -1 : Number(a > b))));
      expect(total(found)).toBe(Math.min(...[...everyChoice(costs.length - 1, 0, 7)].map(total)));
    }),
  );
});

test('a threshold lies midway between the scores that it parts', () => {
  expect(searchThresholds([0, 1, 3, 7], [0, 0, 1, 2], costMatrix('mae', [2, 1, 1]))).toEqual([2, 5]);
});

test('the search for kappa beats the search for squared error, on kappa', () => {
  const scored = noisy(500, 6, () => 1.2, 1);
  const cost = (metric) => thresholdCost(scored, searchForMetric(scored, metric, 6), 'qwk');
  expect(cost('qwk')).toBeLessThan(cost('mse'));
});

test('fitted thresholds undo a shift of the scores, on data that they never saw', () => {
  const shifted = (seed: number) => {
    const scored = noisy(1500, 5, () => 0.2, seed);
    return { ...scored, scores: scored.scores.map((score) => 0.7 * score + 1) };
  };
  const fitted = fitThresholds(shifted(1), 'mae', naturalThresholds(5));
  naturalThresholds(5).forEach((threshold, k) =>
    expect(Math.abs(fitted[k] - (0.7 * threshold + 1))).toBeLessThan(0.12),
  );
  expect(thresholdCost(shifted(2), fitted, 'mae')).toBeLessThan(
    0.7 * thresholdCost(shifted(2), naturalThresholds(5), 'mae'),
  );
});

test('a dozen scores move the thresholds only a little of the way that a thousand do', () => {
  const moveAfter = (count: number) => {
    const scored = noisy(count, 5, () => 0.1, 1);
    const raised = { ...scored, scores: scored.scores.map((score) => score + 0.8) };
    return fitThresholds(raised, 'mae', naturalThresholds(5))[1] - 1.5;
  };
  expect(moveAfter(12)).toBeGreaterThan(0);
  expect(moveAfter(12)).toBeLessThan(0.2);
  expect(moveAfter(1000)).toBeGreaterThan(0.65);
});

test('every level stays reachable, however few and odd the samples', () => {
  const rows = fc.array(fc.tuple(fc.integer({ min: -50, max: 50 }), fc.nat(11)), { minLength: 1, maxLength: 30 });
  fc.assert(
    fc.property(rows, fc.constantFrom('mae', 'accuracy', 'qwk', 'macro-mae'), (samples, metric) => {
      const scored = {
        scores: samples.map(([score]) => score / 4),
        truths: samples.map(([, truth]) => truth),
        folds: range(samples.length).map((i) => i % 5),
      };
      const thresholds = fitThresholds(scored, metric, naturalThresholds(12));
      for (const k of range(10)) expect(thresholds[k + 1] - thresholds[k]).toBeGreaterThan(0.124);
    }),
  );
});
