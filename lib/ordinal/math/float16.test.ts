import { Float16Array } from '@petamoriken/float16';
import { expect, test } from 'vitest';
import { areFinite, widen } from './float16';

test('every float16 pattern widens to the value that a reference gives it', () => {
  const patterns = new Uint16Array(65536).map((_, bits) => bits);
  const values = widen(patterns);
  const reference = Float32Array.from(new Float16Array(patterns.buffer));
  expect(reference.findIndex((value, bits) => !Object.is(value, values[bits]))).toBe(-1);
});

test('a pattern counts as finite exactly where its value is', () => {
  const values = new Float16Array(new Uint16Array(65536).map((_, bits) => bits).buffer);
  expect(values.findIndex((value, bits) => areFinite(Uint16Array.of(1, bits, 1)) !== Number.isFinite(value))).toBe(-1);
});
