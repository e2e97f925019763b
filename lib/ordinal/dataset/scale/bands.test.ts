import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scaleFromNumbers } from './from-numbers';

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
