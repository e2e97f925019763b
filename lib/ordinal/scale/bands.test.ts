import fc from 'fast-check';
import { expect, test } from 'vitest';
import { labelOn } from '../adapting/labels';
import { scaleFromLabels } from './from-labels';
import { scaleFromNumbers } from './from-numbers';
import { levelHolding, levelOfValue } from './level-of-value';

const labels = (values: number[], bands: number) => scaleFromNumbers(values, bands).levels.map(({ label }) => label);

test('equal bands have round names', () => {
  expect(labels([1, 90], 3)).toEqual(['1–31', '31–60', '60–90']);
  expect(labels([0, 50], 4)).toEqual(['0–12.5', '12.5–25', '25–37.5', '37.5–50']);
  expect(labels([1.4871, 7.2345], 3)).toEqual(['1.4–3.4', '3.4–5.3', '5.3–7.3']);
});

test('rounded bands are as many as asked, rise, and hold every number', () => {
  const number = fc.integer({ min: -1e6, max: 1e6 }).map((value) => value / 977);
  fc.assert(
    fc.property(fc.uniqueArray(number, { minLength: 2 }), fc.integer({ min: 2, max: 40 }), (values, count) => {
      const { levels } = scaleFromNumbers(values, count);
      expect(levels.filter(({ min, max }) => min < max)).toHaveLength(count);
      expect(levels[0].min).toBeLessThanOrEqual(Math.min(...values) + 1e-8);
      expect(levels.at(-1).max).toBeGreaterThanOrEqual(Math.max(...values) - 1e-8);
    }),
  );
});

test('a number between two ranges that adjoin has one level, whoever asks', () => {
  const { scale } = scaleFromLabels(['0-2', '3-9', '10-19', '30-39']);
  const read = scaleFromLabels(['9.6'], { scale }).places[0].level;
  expect([levelOfValue(scale, 9.6), read, labelOn(scale, { name: '', value: 9.6 }).level]).toEqual([1, 1, 1]);
  expect([levelHolding(scale, 26), levelOfValue(scale, 26)]).toEqual([undefined, 3]);
});

test('adapting knows a level by any of its spellings', () => {
  const scale = { levels: [{ label: 'low' }, { label: 'very high' }] };
  expect(labelOn(scale, { name: '', level: 0 }, { levels: [{ label: 'Very_High' }] }).level).toBe(1);
});
