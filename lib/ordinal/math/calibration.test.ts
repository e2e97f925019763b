import { expect, test } from 'vitest';
import { calibrate as fitCalibration } from './calibration';
import { spreadAt } from './link';
import { mean, range, sum } from './numbers';
import { predictionOf } from './prediction';
import { noisy } from './testing/noisy';

const calibrate = (scores, truths, count) => ({ ...fitCalibration(scores, truths, count), estimates: 'quantiles' });
const words = (count: number) => ({ levels: range(count).map((level) => ({ label: `L${level}` })) });

test.each([
  [5, () => 0.35],
  [9, (score: number) => 0.15 + 0.06 * score],
  [100, (score: number) => 1 + 0.08 * score],
])('on %i levels, the link finds the noise and the interval covers nine in ten of new samples', (count, spread) => {
  const { scores, truths } = noisy(1500, count, spread, 1);
  const calibration = calibrate(scores, truths, count);
  for (const score of [0.3 * count, 0.6 * count])
    expect(Math.abs(Math.log(spreadAt(calibration, score) / spread(score)))).toBeLessThan(0.25);

  const fresh = noisy(3000, count, spread, 2);
  const predictions = fresh.scores.map((score) => predictionOf(words(count), calibration, score, 0));
  const coverage = mean(
    predictions.map(({ interval }, i) => Number(interval.low <= fresh.truths[i] && fresh.truths[i] <= interval.high)),
  );
  expect(coverage).toBeGreaterThan(0.88);
  expect(coverage).toBeLessThan(0.93);
  expect(
    predictions.filter(
      ({ probabilities }) => Math.abs(sum(probabilities) - 1) > 1e-9 || Math.min(...probabilities) < 0,
    ),
  ).toEqual([]);
  expect(predictions.filter(({ level, interval }) => level < interval.low || level > interval.high)).toEqual([]);
});

test('the interval is narrower where the model is surer', () => {
  const { scores, truths } = noisy(1500, 100, (score) => 1 + 0.08 * score, 1);
  const calibration = calibrate(scores, truths, 100);
  const [sure, unsure] = [15, 60].map((score) => predictionOf(words(100), calibration, score, 0).interval);
  expect(sure.high - sure.low).toBeLessThan(0.7 * (unsure.high - unsure.low));
});

test('after a flawless validation, a score on a threshold still gets both its levels', () => {
  const truths = range(90).map((i) => i % 3);
  const calibration = calibrate(truths, truths, 3);
  expect(predictionOf(words(3), calibration, 0.5, 0).interval).toMatchObject({ low: 0, high: 1 });
  expect(predictionOf(words(3), calibration, 1, 0).interval).toMatchObject({ low: 1, high: 1 });
});

test('a score becomes the unit: numbers sit at whole scores, and ranges meet at thresholds', () => {
  const { scores, truths } = noisy(300, 4, () => 0.3, 1);
  const estimate = (levels, score: number) => predictionOf({ levels }, calibrate(scores, truths, 4), score, 0).estimate;
  const numbers = [0, 50, 100, 150].map((value) => ({ label: String(value), value }));
  expect([-2, 0.5, 2, 9].map((score) => estimate(numbers, score).value)).toEqual([0, 25, 100, 150]);
  expect(estimate(numbers.toReversed(), 1).value).toBe(100);
  const ranges = [{ min: 0, max: 2 }, { min: 3, max: 9 }, { min: 10, max: 19 }, { min: 20 }].map((level) => ({
    label: '',
    ...level,
  }));
  expect([-4, 0.5, 1.5, 2, 2.5, 9].map((score) => estimate(ranges, score).value)).toEqual([0, 3, 10, 15, 20, 30]);
  const { low, high } = estimate(ranges, 2);
  expect([low < 10, low > 3, high > 20, high < 30]).toEqual([true, true, true, true]);
  expect(estimate(words(4).levels, 1)).toBeUndefined();
});

test('a calibration of format version 1 gives the estimates that it gave when released', () => {
  const calibration = {
    cuts: [0.45, 1.6, 2.5],
    spread: { at: [0, 3], logs: [-1.5, -1] },
    floor: 0.1,
    coverage: 0.9,
    estimates: 'quantiles',
  };
  const estimates = (levels) =>
    [1.49, 2.2, 5].flatMap((score) => Object.values(predictionOf({ levels }, calibration, score, 0).estimate));
  const close = (...values: number[]) => values.map((value) => expect.closeTo(value, 3));
  expect(estimates([{ min: 0, max: 2 }, { min: 3, max: 9 }, { min: 10, max: 19 }, { min: 20 }])).toEqual(
    close(9.93, 4.2041, 18.1355, 17, 7.8818, 26.4799, 30, 25, 30),
  );
  expect(estimates([0, 50, 100, 150].map((value) => ({ value })))).toEqual(
    close(74.5, 50, 100, 110, 50, 150, 150, 150, 150),
  );
});
