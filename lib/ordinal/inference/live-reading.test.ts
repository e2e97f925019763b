import { expect, test } from 'vitest';
import { range } from '../math/numbers';
import { around, seeded } from '../math/random';
import { LiveReading, Steady } from './live-reading';

test('a steady reading damps noise, and follows a real change in three frames', () => {
  const steady = new Steady();
  const random = seeded(1);
  const readings = range(100).map(() => steady.next(3 + around(random, 0.5), 0.8));
  expect(Math.max(...readings.slice(20).map((value) => Math.abs(value - 3)))).toBeLessThan(0.15);
  expect([6, 6, 6].map((value) => steady.next(value, 0.8)).at(-1)).toBe(6);
});

test('a settled reading is measured when its view changes, and six frames after the last time', async () => {
  const reading = new LiveReading({
    stream: () => async () => new Float32Array(1),
    measure: () => ({ score: 3, novelty: 0.5 }),
    change: () => 1,
  });
  const measured = [];
  for (const frame of range(30)) await reading.next(() => void measured.push(frame), frame === 16);
  expect(measured).toEqual([...range(8), 13, 16, 22, 28]);
});
