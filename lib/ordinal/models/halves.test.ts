import { Float16Array } from '@petamoriken/float16';
import { expect, test } from 'vitest';
import { copyValues, halfWeight, isAllFinite } from './halves';

const patterns = new Uint16Array(65536).map((_, bits) => bits);
const reference = Float32Array.from(new Float16Array(patterns.buffer));

test('every float16 pattern widens to the value that a reference gives it', () => {
  const { values } = halfWeight([65536], patterns);
  expect(reference.findIndex((value, bits) => !Object.is(value, values[bits]))).toBe(-1);
});

test('a weight is finite unless one of its patterns is not', () => {
  const wrong = patterns.filter(
    (bits) => isAllFinite(halfWeight([2], Uint16Array.of(0, bits))) !== Number.isFinite(reference[bits]),
  );
  expect(wrong).toHaveLength(0);
});

test('either kind of weight is copied to its place', () => {
  const target = new Float32Array(4);
  copyValues(halfWeight([2], Uint16Array.of(0x3c00, 0xc000)), target, 1);
  copyValues({ shape: [1], values: Float32Array.of(5) }, target, 3);
  expect([...target]).toEqual([0, 1, -2, 5]);
});
