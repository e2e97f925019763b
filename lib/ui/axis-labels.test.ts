import { expect, test } from 'vitest';
import { axisLabels } from './axis-labels';

function names(labels, cell) {
  const { named } = axisLabels(
    labels.map((label) => ({ label: String(label) })),
    cell,
    40,
  );
  return labels.filter((_, level) => named(level));
}

test('ages are named at round numbers, but not where the end would cut a name', () => {
  const ages = Array.from({ length: 50 }, (_, index) => index + 1);
  expect(names(ages, 5)).toEqual([10, 20, 30, 40]);
});

test('every level is named where all fit', () => {
  expect(names(['none', 'mild', 'severe'], 40)).toEqual(['none', 'mild', 'severe']);
});
