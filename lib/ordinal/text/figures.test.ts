import { expect, test } from 'vitest';
import { evaluate } from '../math/evaluation';
import { errorsByGroup } from './confusion';
import { allFigures, mainFigures } from './figures';
import { curveInUnit, stepOf } from './step';
import { summarize } from './summary';

const numbers = (...values: number[]) => values.map((value) => ({ label: String(value), value }));
const WORDS = { levels: ['a', 'b', 'c'].map((label) => ({ label })) };
const YEARS = { levels: numbers(20, 25, 30), unit: 'years' };
const BANDS = { levels: [0, 10, 40].map((min) => ({ label: `${min}+`, min, max: min + 9 })), unit: 'years' };

/** Of four pictures, one of the lowest level is answered two levels too high. */
const outcomes = [0, 0, 1, 2].map((truth, row) => {
  const level = row === 0 ? 2 : truth;
  return { truth, level, interval: { low: level, high: level } };
});
const evaluation = evaluate(outcomes, 3, 'mse');

test.each([
  [WORDS, 1, 'levels'],
  [YEARS, 5, 'years'],
  [BANDS, 1, 'bands'],
  [{ levels: numbers(1, 0.5, 0) }, 0.5, undefined],
  [{ levels: numbers(1, 2, 10) }, 1, 'levels'],
  [{ levels: YEARS.levels.map(({ value }) => ({ label: 'renamed', value })) }, 1, 'levels'],
  [{ levels: [], unit: 'years' }, 1, 'bands'],
])('the step of scale %# is in its own unit where it is even', (scale, size, unit) => {
  expect(stepOf(scale)).toEqual({ size, unit });
});

test('on a scale in years, every distance is in years', () => {
  expect(summarize(evaluation, YEARS)).toMatch(/^Off by 2\.5 years on average/);
  expect(mainFigures(evaluation, 'mse', YEARS).map(({ name, value }) => `${name}: ${value}`)).toEqual([
    'Mean error, in years: 2.5',
    'Mean squared error: 25.00',
    'Exactly right: 75%',
    'Agreement with your labels (κ): 0.38',
    'Truth inside the interval: 75%',
  ]);
  expect(allFigures(evaluation, YEARS).map(([name, value]) => `${name}: ${value}`)).toEqual([
    'Mean error, in years: 2.50',
    'Mean error with all labels counting alike: 1.67',
    'Root mean squared error, in years: 5.00',
    'Exactly right: 75%',
    'Off by at most 5 years: 75%',
    'Agreement with your labels (κ): 0.38',
    'Rank correlation (Spearman): 0.39',
  ]);
  const { columns, rows } = errorsByGroup(evaluation.figures.confusion, YEARS);
  expect([columns[2], rows[0]]).toEqual(['Error, in years', ['20', '2', '5.00', '50%', '5.00 too high']]);
  expect(curveInUnit([{ epoch: 1, training: 0.2, validation: 0.4 }], YEARS)).toEqual({
    curve: [{ epoch: 1, training: 1, validation: 2 }],
    unit: 'years',
  });
});

test.each([YEARS, BANDS])('no figure of a scale with a unit speaks of levels', (scale) => {
  const shown = [
    summarize(evaluation, scale),
    mainFigures(evaluation, 'macro-mae', scale),
    allFigures(evaluation, scale),
    errorsByGroup(evaluation.figures.confusion, scale),
  ];
  expect(JSON.stringify(shown)).not.toMatch(/level/i);
});
