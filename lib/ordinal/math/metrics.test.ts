import { expect, test } from 'vitest';
import { evaluate } from './evaluation';
import { measure, within } from './metrics';
import { range } from './numbers';

test('each figure of a small example, worked by hand', () => {
  const figures = measure([0, 0, 0, 1, 2, 2], [0, 0, 2, 1, 1, 2], 3, 'mse');
  expect(figures.confusion).toEqual([
    [2, 0, 1],
    [0, 1, 0],
    [0, 1, 1],
  ]);
  expect(figures).toMatchObject({ count: 6, mae: 0.5, accuracy: 4 / 6, withinOne: 5 / 6, cost: 5 / 6 });
  expect(figures.rmse).toBeCloseTo(Math.sqrt(5 / 6));
  expect(figures.macroMae).toBeCloseTo((2 / 3 + 0 + 1 / 2) / 3);
  // By chance the squared error is (3·10 + 1·4 + 2·10) / 36.
  expect(figures.kappa).toBeCloseTo(1 - 5 / 6 / (54 / 36));
  // The centred ranks are (−1.5, −1.5, −1.5, 0.5, 2, 2) and (−2, −2, 2, 0, 0, 2).
  expect(figures.spearman).toBeCloseTo(7 / Math.sqrt(15 * 16));
  expect(within(figures.confusion, 2)).toBe(1);
  expect(measure([0, 1, 2], [0, 1, 1], 3).mae).toBeCloseTo(1 / 3);
});

test('constant answers give numbers, not NaN', () => {
  expect(measure([1, 1], [1, 1], 3)).toMatchObject({ kappa: 0, spearman: 0, mae: 0, macroMae: 0 });
});

test('the confidence interval is wider when the errors come by subject', () => {
  const outcomes = range(200).map((i) => ({
    truth: i % 3,
    level: i < 100 ? i % 3 : (i + 1) % 3,
    interval: { low: 0, high: 1 },
  }));
  const alone = evaluate(outcomes, 3);
  const grouped = evaluate(
    outcomes.map((outcome, i) => ({ ...outcome, subject: Math.floor(i / 20) })),
    3,
  );
  const width = ({ confidence }) => confidence.accuracy.high - confidence.accuracy.low;
  expect(width(alone)).toBeCloseTo(2 * 1.96 * Math.sqrt(0.25 / 200), 1);
  expect(width(grouped)).toBeGreaterThan(3 * width(alone));
  expect(alone.baseline.accuracy).toBeCloseTo(67 / 200);
  expect(alone.intervals).toEqual({ coverage: 134 / 200, width: 2 });
});
