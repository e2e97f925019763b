import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pick, range } from './numbers';
import { seeded } from './random';
import { countLevels } from './scale';
import { assignFolds, foldSplits, groupsOf } from './splits';

test('no subject and no duplicate falls in two folds', () => {
  const sample = fc.record({
    subject: fc.option(fc.nat(12).map(String), { nil: undefined }),
    hash: fc.nat(60).map(String),
    level: fc.nat(4),
  });
  fc.assert(
    fc.property(fc.array(sample, { minLength: 1, maxLength: 40 }), fc.nat(), (samples, seed) => {
      const folds = assignFolds(
        samples.map(({ level }) => level),
        groupsOf(samples),
        5,
        seeded(seed),
      );
      const parted = samples.filter((a, i) =>
        samples.some((b, j) => folds[i] !== folds[j] && (a.hash === b.hash || (a.subject && a.subject === b.subject))),
      );
      expect(parted).toEqual([]);
    }),
  );
});

test('each fold gets its share of each level, rare ones too', () => {
  const levels = range(205).map((i) => (i < 150 ? 0 : i < 200 ? 1 : 2));
  const splits = foldSplits(assignFolds(levels, range(205), 5, seeded(3)));
  expect(splits.map(({ inside }) => countLevels(pick(levels, inside), 3))).toEqual(new Array(5).fill([30, 10, 1]));
});

test('the seed decides the split', () => {
  const folds = (seed: number) =>
    assignFolds(
      range(40).map((i) => i % 2),
      range(40),
      5,
      seeded(seed),
    );
  expect(folds(1)).toEqual(folds(1));
  expect(folds(1)).not.toEqual(folds(2));
});
