import { expect, test } from 'vitest';
import { mean, range } from './numbers';
import { around, seeded } from './random';
import { ruleFor, verdictOf } from './rules';
import { validationScoresOf } from './validation-scores';

const scale = { levels: ['mild', 'moderate', 'severe'].map((label) => ({ label })) };
const modelOf = (rows, method = 'cross-validation') => ({
  scale,
  report: { method },
  validation: validationScoresOf(rows),
});
/** The severe ones score 1.00, 1.01 and so on, and the mild ones 0.96 to 1.05. */
const ladder = (count: number, groupOf = (i: number) => i) => [
  ...range(count).map((i) => ({ score: 1 + i / 100, level: 2, group: groupOf(i) })),
  ...range(10).map((i) => ({ score: 0.96 + i / 100, level: 0, group: -1 - i })),
];

test('the cut is the conformal one, with its cost', () => {
  const rule = ruleFor(modelOf(ladder(39)), { atLeast: 'severe', maxMiss: 0.1 });
  expect(rule).toEqual({
    atLeast: 'severe',
    maxMiss: 0.1,
    cut: expect.closeTo(1.025, 6),
    missRate: 3 / 39,
    falseAlarmRate: expect.closeTo(0.3),
  });
  const verdicts = [
    [rule.cut, 0],
    [1.02, 1],
    [0, 1.01],
    [2, 1.01],
  ].map(([score, novelty]) => verdictOf(rule, { score, novelty }));
  expect(verdicts).toEqual(['yes', 'no', 'unfamiliar', 'unfamiliar']);
});

test('`atMost` is the mirror image', () => {
  const mirrored = ladder(39).map((row) => ({ ...row, score: 2 - row.score, level: 2 - row.level }));
  const rule = ruleFor(modelOf(mirrored), { atMost: 'mild', maxMiss: 0.1 });
  expect(rule).toEqual({
    atMost: 'mild',
    maxMiss: 0.1,
    cut: expect.closeTo(0.975, 6),
    missRate: 3 / 39,
    falseAlarmRate: expect.closeTo(0.3),
  });
  expect([rule.cut, 0.98].map((score) => verdictOf(rule, { score, novelty: 0 }))).toEqual(['yes', 'no']);
});

test('the promise holds for new subjects, where each has several like pictures', () => {
  const random = seeded(1);
  const misses = range(2000).map(() => {
    const rows = range(25).flatMap((group) => {
      const own = random();
      return range(1 + Math.floor(5 * random())).map(() => ({ score: own + around(random, 0.001), level: 2, group }));
    });
    // The scores are uniform, so the cut is its own miss rate.
    return ruleFor(modelOf(rows), { atLeast: 'severe', maxMiss: 0.1 }).cut;
  });
  expect(mean(misses)).toBeLessThan(0.1);
  expect(mean(misses)).toBeGreaterThan(0.06);
});

test.each([
  [modelOf(ladder(18)), {}, /needs 19 .* It has 18. Add 1 more/],
  [modelOf(ladder(60, (i) => i % 4)), {}, /It has 4. Add 15 more/],
  [modelOf(ladder(0)), {}, /It has 0. Add 19 more/],
  [modelOf(ladder(99), 'optimistic'), {}, /can promise nothing/],
  [{ scale, report: {} }, {}, /earlier release/],
  [modelOf(ladder(99)), { atLeast: 'bad' }, /no label "bad". Its labels are: mild, moderate, severe/],
  [modelOf(ladder(99)), { atLeast: 'mild' }, /would flag them all/],
  [modelOf(ladder(99)), { atMost: 'mild' }, /needs one label/],
  ...[0, 1, 5, NaN, '0.1'].map((maxMiss) => [modelOf(ladder(99)), { maxMiss }, /above 0 and below 1/]),
])('a promise that cannot be made is refused (%#)', (model, options, message) => {
  expect(() => ruleFor(model, { atLeast: 'severe', maxMiss: 0.05, ...options })).toThrow(message);
});
