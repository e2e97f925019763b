import { expect, test } from 'vitest';
import { blendWeights } from './blend';
import { range, sum } from './numbers';
import { around, seeded } from './random';

function errors(count: number, reaches: number[], seed = 0) {
  const random = seeded(seed);
  return reaches.map((reach) => range(count).map(() => around(random, reach)));
}

test('many pictures weigh independent heads by the inverses of their variances', () => {
  const weights = blendWeights(errors(5000, [1, Math.SQRT2, Math.SQRT2]), 5000);
  expect(weights).toEqual([0.5, 0.25, 0.25].map((weight) => expect.closeTo(weight, 1.5)));
  expect(sum(weights)).toBeCloseTo(1, 12);
});

test('twenty pictures cannot pull two heads far apart that are as good, and make much the same errors', () => {
  const firsts = range(200).map((seed) => {
    const [shared, ...own] = errors(20, [1, 0.4, 0.4], seed);
    const heads = own.map((each) => each.map((error, i) => error + shared[i]));
    return blendWeights(heads, 20)[0];
  });
  expect(Math.max(...firsts.map((weight) => Math.abs(weight - 0.5)))).toBeLessThan(0.35);
});

test('twenty pictures are enough to drop a head that is plainly bad', () => {
  expect(blendWeights(errors(20, [1, 10]), 20)).toEqual([1, 0]);
});

test('with no evidence each vote weighs the same, and an error that all pictures share counts for nothing', () => {
  const flat = [new Array(9).fill(0), new Array(9).fill(3)];
  expect(blendWeights(flat, 9)).toEqual([expect.closeTo(0.5, 6), expect.closeTo(0.5, 6)]);
  expect(blendWeights(errors(30, [1, 10]), 1, [2, 1])).toEqual([expect.closeTo(2 / 3, 2), expect.closeTo(1 / 3, 2)]);
});
