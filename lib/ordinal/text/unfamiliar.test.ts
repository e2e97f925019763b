import { expect, test } from 'vitest';
import { calibrate } from '../math/calibration';
import { range } from '../math/numbers';
import { noveltyAt } from '../math/novelty';
import { predictionOf } from '../math/prediction';
import { headline } from './answer-text';
import { UnusualCount } from './unfamiliar';

const many = (count: number, prediction) => range(count).map(() => prediction);

test('a batch gets a warning only where most of it differs', () => {
  const [usual, dark, odd] = [{ novelty: 0.4 }, { novelty: 0.8, differs: 'darker' }, { novelty: 2 }];
  const warning = (...predictions) => new UnusualCount(predictions.flat()).warning();
  expect(warning(many(10, usual), many(10, dark))).toBeUndefined();
  expect(warning(many(9, dark))).toBeUndefined();
  expect(warning(many(4, usual), many(6, dark), many(2, odd))).toMatch(/darker than the training pictures \(8 of 12/);
  expect(warning(many(2, dark), many(10, odd))).toMatch(/are unlike the training pictures/);
});

test('the interval widens with novelty, unless the model is from before that', () => {
  const scale = { levels: range(21).map((value) => ({ label: `${value}`, value })) };
  const truths = range(400).map((i) => i % 21);
  const scores = truths.map((truth, i) => truth + 2 * Math.sin(i));
  const released = { ...calibrate(scores, truths, 21), estimates: 'levels' as const };
  const widths = (calibration) =>
    [0.2, 0.5, 0.7, 1, 1.01].map((novelty) => {
      const { low, high } = predictionOf(scale, calibration, 10, novelty).estimate;
      return high - low;
    });
  expect(widths(released)).toEqual([2, 2, 2, 2, 2]);
  const [usual, atStart, further, atLimit, beyond] = widths({ ...released, widening: { from: 0.5, slope: 1 } });
  expect([usual, atStart, beyond]).toEqual([2, 2, 20]);
  expect(further).toBeGreaterThan(usual);
  expect(atLimit).toBeGreaterThan(further);
  expect(headline(predictionOf(scale, released, 10, 1.01), scale)).toBe('Unfamiliar');
});

test.each([
  [3.5, 0.8, 0.7, 1.5],
  [-1.2, 0.8, 0.7, 1.2],
  [2.3, 0.8, 0.7, 0.8],
  [3.5, 0.6, 0.7, 0.6],
  [3.5, 0.8, undefined, 0.8],
])(
  'a score of %s on three levels, with a novelty of %s that counts from %s, has the novelty %s',
  (score, own, from, novelty) => {
    expect(noveltyAt(score, own, 3, from)).toBeCloseTo(novelty);
  },
);
