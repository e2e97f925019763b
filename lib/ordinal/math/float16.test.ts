import { Float16Array } from '@petamoriken/float16';
import { expect, test } from 'vitest';
import { widen } from './float16';

test('every float16 pattern widens to the value that a reference gives it', () => {
  const patterns = new Uint16Array(65536).map((_, bits) => bits);
  const [values, reference] = [widen(patterns), Float32Array.from(new Float16Array(patterns.buffer))];
  expect(reference.findIndex((value, bits) => !Object.is(value, values[bits]))).toBe(-1);
});
