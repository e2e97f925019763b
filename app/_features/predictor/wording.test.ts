import { expect, test } from 'vitest';
import { headline, intervalText, percent } from './wording';

const prediction = { score: 1.2, level: 1, label: 'b', probabilities: [], novelty: 0 };
const interval = (low, high) => ({ low, high, coverage: 0.9 });
const numeric = (values, unit) => ({ unit, levels: values.map((value) => ({ label: String(value), value })) });

test('a scale of words answers in its labels', () => {
  const scale = { levels: [{ label: 'a' }, { label: 'b' }, { label: 'c' }] };
  expect(headline({ ...prediction, interval: interval(1, 2) }, scale)).toBe('b');
  expect(intervalText({ ...prediction, interval: interval(1, 2) }, scale)).toBe('b to c');
  expect(intervalText({ ...prediction, interval: interval(1, 1) }, scale)).toBe('b');
});

test.each([
  [[0, 40, 80], 31.46, '31 mm'],
  [[1, 3, 5], 3.146, '3.1 mm'],
  [[0, 0.01, 0.02], 0.01234, '0.012 mm'],
  [[-40, 0, 40], -0.2, '0 mm'],
])('an amount on the scale %j has decimals to suit it', (values, value, text) => {
  const estimate = { value, low: values[0], high: values[2] };
  expect(headline({ ...prediction, interval: interval(0, 2), estimate }, numeric(values, 'mm'))).toBe(text);
});

test('a probability never reads as certain', () => {
  expect([0, 0.5, 1].map(percent)).toEqual(['<1%', '50%', '>99%']);
});
