import { expect, test } from 'vitest';
import { groupLevels } from './confusion';

const names = (levels) => groupLevels(levels, 2).map(({ label }) => label);
const ranges = [1, 1.5, 2, 2.5].map((min) => ({ label: `${min}–${min + 0.5}`, min, max: min + 0.5 }));

test('a group of rising ranges is named by its ends', () => {
  expect(names(ranges)).toEqual(['1–2', '2–3']);
});

test('any other group names its first and last level', () => {
  expect(names(ranges.toReversed())).toEqual(['2.5–3 to 2–2.5', '1.5–2 to 1–1.5']);
  expect(names(['none', 'mild', 'severe'].map((label) => ({ label })))).toEqual(['none to mild', 'severe']);
});
