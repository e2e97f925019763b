import fc from 'fast-check';
import { expect, test } from 'vitest';
import { range } from './numbers';
import { boundsOf, isRange, scoreOfValue, valueOfScore, valuesOf } from './units';

const numbers = (...values: number[]) => values.map((value) => ({ label: `${value}`, value }));

/** Rising numbers, and the same scale with some runs of them merged into ranges. */
const merged = fc
  .tuple(
    fc.integer({ min: -50, max: 50 }),
    fc.array(fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1, maxLength: 3 }), { minLength: 2, maxLength: 8 }),
  )
  .map(([start, steps]) => {
    let last = start;
    const runs = steps.map((run) => run.map((step) => (last += step)));
    const levels = runs.map((run) =>
      run.length > 1 ? { label: '', min: run[0], max: run.at(-1) } : numbers(run[0])[0],
    );
    return { levels, plain: numbers(...runs.flat()) };
  });
const offset = fc.double({ min: -0.499, max: 0.499, noNaN: true });

test('merging some levels leaves the estimates of the others as they were', () => {
  fc.assert(
    fc.property(merged, offset, ({ levels, plain }, along) => {
      levels.forEach((level, k) => {
        if (isRange(level)) return;
        const before = plain.findIndex(({ value }) => value === level.value);
        expect(valueOfScore({ levels }, k)).toBe(level.value);
        expect(valueOfScore({ levels }, k + along)).toBeCloseTo(valueOfScore({ levels: plain }, before + along), 9);
      });
    }),
  );
});

test('any mix rises with the score, keeps a range’s estimates short of the next level, and reverses exactly', () => {
  fc.assert(
    fc.property(merged, offset, ({ levels }, along) => {
      const values = range(8 * levels.length + 17).map((i) => valueOfScore({ levels }, i / 8 - 1.5));
      expect(values).toEqual(values.toSorted((a, b) => a - b));
      levels.forEach((level, k) => {
        const value = valueOfScore({ levels }, k + along);
        expect(valueOfScore({ levels: levels.toReversed() }, levels.length - 1 - k - along)).toBeCloseTo(value, 9);
        if (!isRange(level)) return;
        expect(value).toBeGreaterThan(level.min);
        expect(value).toBeLessThan(levels[k + 1]?.min ?? level.max);
        expect(scoreOfValue({ levels }, value)).toBeCloseTo(k + along, 9);
      });
    }),
  );
});

test('the map by example', () => {
  const at = (levels, ...scores: number[]) => scores.map((score) => valueOfScore({ levels }, score));
  expect(at([...numbers(1, 2), { min: 3, max: 4 }, ...numbers(5)], 0, 1, 2, 3, 9)).toEqual([1, 2, 3.5, 5, 5]);
  expect(at([{ max: 9 }, { min: 10, max: 19 }, { min: 20 }], -3, 0.5, 2, 9)).toEqual([0, 10, 25, 30]);
  expect(at([{ max: 17 }, { min: 18, max: 64 }], -9, 0)).toEqual([0, 9]);
  expect(at([...numbers(1), { label: 'other' }, ...numbers(3)], 1)).toEqual([undefined]);
  expect(at(numbers(1, 3, 2), 1)).toEqual([undefined]);
  expect(boundsOf({ label: '70+', min: 70 })).toEqual([70, Infinity]);
});

test('a sample’s number counts only inside its level', () => {
  const levels = [...numbers(1), { label: '', min: 2, max: 9 }, { label: '', min: 10 }];
  const samples = [
    { level: 0 },
    { level: 0, value: 40 },
    { level: 1, value: 4 },
    { level: 1, value: 40 },
    { level: 1 },
    { level: 2, value: 400 },
  ];
  expect(valuesOf({ levels }, samples)).toEqual([1, 1, 4, undefined, undefined, 400]);
});
