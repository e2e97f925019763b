import { expect, test } from 'vitest';
import { withUnit } from './amounts';
import { estimateText, headline, intervalText, likelierLevel, percent, placesOf, placeText } from './answer-text';

const prediction = { score: 1.1, level: 1, label: 'b', probabilities: [], novelty: 0 };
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

const bands = (unit, ...ends: [number, number][]) => ({
  unit,
  levels: ends.map(([min, max]) => ({ label: `${min}-${max}`, min, max })),
});
const estimated = (value: number, low: number, high: number) => ({
  ...prediction,
  interval: interval(1, 1),
  estimate: { value, low, high },
});

test('an amount is never rounded out of its own level, or out of its interval', () => {
  const ages = bands('years', [0, 39], [40, 49], [50, 80]);
  expect(headline(estimated(49.7, 41, 58), ages)).toBe('49 years');
  expect(intervalText(estimated(49.7, 49.6, 58), ages)).toBe('49 to 58 years');
  expect(headline(estimated(9.98, 5, 12), bands('mm', [0, 5], [5, 10], [10, 15]))).toBe('9.9 mm');
  expect(headline(estimated(0.3, 0, 1), bands('g', [0, 0.2], [0.25, 0.5], [1, 500]))).toBe('0.3 g');
});

test('one of a unit is singular, where the unit is plainly a plural', () => {
  const units = ['years', 'days', 'inches', 'feet', 'months old', 'ms', 'lbs', 'Celsius', 'mm'];
  expect(units.map((unit) => withUnit('1', unit).slice(2))).toEqual([
    'year',
    'day',
    'inch',
    'foot',
    'month old',
    ...units.slice(5),
  ]);
  expect(headline({ ...estimated(1.2, 0, 3), level: 0 }, bands('years', [0, 2], [3, 80]))).toBe('1 year');
});

test('a place is the user’s own number, or lies between their words, and never counts from 0', () => {
  expect(placeText(3.54, numeric([1, 2, 3, 4, 5], undefined))).toBe('4.5');
  const words = { levels: ['green', 'ripe', 'brown'].map((label) => ({ label })) };
  expect([-1, 0.7, 1.1, 1.3, 2.4].map((score) => placeText(score, words))).toEqual([
    'green',
    'ripe, toward green',
    'ripe',
    'ripe, toward brown',
    'brown',
  ]);
  expect(estimateText({ ...prediction, interval: interval(1, 1) }, words)).toBe('ripe');
});

test('levels that were renamed to words answer in those, and a falling scale gives the lower number first', () => {
  const renamed = { levels: ['green', 'ripe', 'brown'].map((label, k) => ({ label, value: k + 1 })) };
  expect(estimateText(estimated(2.1, 2, 2), renamed)).toBe('ripe');
  expect(intervalText({ ...estimated(2.1, 1, 2), interval: interval(1, 2) }, numeric([3, 2, 1], undefined))).toBe(
    '1 to 2',
  );
});

test('a number line draws the interval that the text gives', () => {
  const scale = bands('years', [0, 19], [20, 39], [40, 60]);
  expect(placesOf(estimated(25, 10, 45), scale)).toEqual({ marker: 0.75, from: 0, to: 1.75 });
});

test('a clearly likelier level is found, so that the page can say why it is not the answer', () => {
  const likelier = (...probabilities: number[]) =>
    likelierLevel({ ...prediction, interval: interval(0, 1), probabilities });
  expect([likelier(0.7, 0.18, 0.12), likelier(0.4, 0.37, 0.23), likelier(0.1, 0.8, 0.1)]).toEqual([
    0,
    undefined,
    undefined,
  ]);
});
