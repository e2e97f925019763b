import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkCosts, costMatrix } from './costs';
import { loss, lossSlope, tabulateSlope } from './loss';
import { range } from './numbers';
import { levelOf, naturalThresholds } from './scale';
import { anyCosts, real } from './testing/arbitraries';

const mae = (levelCount: number) => costMatrix('mae', new Array(levelCount).fill(1));

test('a score rounds to its level, and a tie goes up', () => {
  expect(naturalThresholds(3)).toEqual([0.5, 1.5]);
  expect([-3, -0.5, 0.49999999999999994, 0.5, 1.5, 9].map((score) => levelOf(score, 5))).toEqual([0, 0, 0, 1, 2, 4]);
});

describe('the loss', () => {
  test('is 1 on the threshold between two levels', () => expect(loss(0.5, 0, mae(2), 0.25)).toBeCloseTo(1, 12));

  test('is never below the cost, for any valid cost', () => {
    const scores = fc.oneof(
      real(-5, 12),
      fc.integer({ min: -1, max: 7 }).map((k) => k + 0.5),
    );
    fc.assert(
      fc.property(anyCosts, scores, fc.nat(), real(0.01, 5), (costs, score, index, tau) => {
        const truth = index % costs.length;
        expect(loss(score, truth, costs, tau)).toBeGreaterThanOrEqual(
          costs[truth][levelOf(score, costs.length)] - 1e-9,
        );
      }),
    );
  });

  test('is convex, and its slope is its derivative, tabulated or not', () => {
    fc.assert(
      fc.property(anyCosts, real(-5, 12), fc.nat(), real(0.2, 3), (costs, score, index, tau) => {
        const truth = index % costs.length;
        const [before, here, after] = [-1e-4, 0, 1e-4].map((step) => loss(score + step, truth, costs, tau));
        expect(before + after).toBeGreaterThanOrEqual(2 * here - 1e-10);
        expect(lossSlope(score, truth, costs, tau)).toBeCloseTo((after - before) / 2e-4, 4);
        expect(tabulateSlope(costs, tau)(score, truth)).toBeCloseTo((after - before) / 2e-4, 1);
      }),
    );
  });

  test('under mae is lowest for the level of the score, and equal for neighbours at their threshold (Lemma 1)', () => {
    fc.assert(
      fc.property(fc.integer({ min: 2, max: 30 }), real(-3, 33), real(0.1, 3), fc.nat(), (count, score, tau, index) => {
        const losses = range(count).map((truth) => loss(score, truth, mae(count), tau));
        expect(losses[levelOf(score, count)]).toBeCloseTo(Math.min(...losses), 9);
        const k = index % (count - 1);
        expect(loss(k + 0.5, k, mae(count), tau)).toBeCloseTo(loss(k + 0.5, k + 1, mae(count), tau), 9);
      }),
    );
  });

  test('stays finite far from the scale', () => expect(loss(1e6, 0, mae(3), 0.25)).toBeLessThan(Infinity));
});

describe('costs', () => {
  test('of each metric', () => {
    expect(costMatrix('mse', [1, 1, 1])[0]).toEqual([0, 1, 4]);
    expect(costMatrix('qwk', [1, 1, 1])[2]).toEqual([4, 1, 0]);
    expect(costMatrix('accuracy', [1, 1, 1])[0]).toEqual([0, 1, 1]);
    expect(costMatrix({ within: 1 }, [1, 1, 1, 1])[0]).toEqual([0, 0, 1, 1]);
    expect(costMatrix('macro-mae', [4, 0, 1])).toEqual([
      [0, 0.625, 1.25],
      [0, 0, 0],
      [5, 2.5, 0],
    ]);
  });

  test.each([
    [[[0, 1]], /2 rows of 2/],
    [
      [
        [1, 1],
        [1, 0],
      ],
      /costs\[0\]\[0\] is a right answer/,
    ],
    [
      [
        [0, -1],
        [1, 0],
      ],
      /costs\[0\]\[1\] is less than/,
    ],
    [
      [
        [0, NaN],
        [1, 0],
      ],
      /not a finite number/,
    ],
    [
      [
        [0, 0],
        [0, 0],
      ],
      /nothing to learn/,
    ],
  ])('%j are refused', (costs, cause) => expect(() => checkCosts(costs, 2)).toThrow(cause));

  test('that fall with distance, and unknown metrics, are refused', () => {
    expect(() =>
      checkCosts(
        [
          [0, 3, 2],
          [1, 0, 1],
          [2, 1, 0],
        ],
        3,
      ),
    ).toThrow(/costs\[0\]\[2\] is less than costs\[0\]\[1\]/);
    expect(() => costMatrix({ within: 2 }, [1, 1, 1])).toThrow(/from 0 to 1/);
    expect(() => costMatrix('f1', [1, 1])).toThrow(/"f1" is no metric/);
  });
});
