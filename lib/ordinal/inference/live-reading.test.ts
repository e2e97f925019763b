import { expect, test } from 'vitest';
import { range } from '../math/numbers';
import { around, seeded } from '../math/random';
import { Steady } from './live-reading';

test('a steady reading damps noise, and follows a real change in three frames', () => {
  const steady = new Steady();
  const random = seeded(1);
  const readings = range(100).map(() => steady.next(3 + around(random, 0.5), 0.8));
  expect(Math.max(...readings.slice(20).map((value) => Math.abs(value - 3)))).toBeLessThan(0.15);
  expect([6, 6, 6].map((value) => steady.next(value, 0.8)).at(-1)).toBe(6);
});
