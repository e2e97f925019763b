import { expect, test } from 'vitest';
import { KEYS, levelKeys } from './table';

const keysOf = (labels) => levelKeys({ levels: labels.map((label) => ({ label: String(label) })) }).join();
const from = (first: number, count: number) => Array.from({ length: count }, (_, i) => first + i);

test('no digit gives a mark other than its own or starts a longer one, and a long scale has no keys', () => {
  expect(keysOf(['low', 'high'])).toBe('1,2');
  expect(keysOf(from(0, 5))).toBe('0,1,2,3,4');
  expect(keysOf(from(1, 10))).toBe(',2,3,4,5,6,7,8,9,');
  expect(keysOf(from(0, 11))).toBe('0,,2,3,4,5,6,7,8,9,');
  expect(keysOf([2, 4, 8, 16])).toBe('2,4,8,');
  expect(keysOf([0, 25, 50])).toBe('1,2,3');
  expect(keysOf(from(1, 80))).toBe(','.repeat(79));
});

test.each([
  ['everywhere', 'history', 'pictures', 'labels'],
  ['everywhere', 'history', 'rate', 'labels'],
  ['everywhere', 'history', 'boxes', 'labels'],
  ['everywhere', 'history', 'compare'],
  ['everywhere', 'history', 'order', 'labels'],
])('no key has two meanings where %s, %s and %s apply', (...scopes) => {
  const held = { true: ['Ctrl'], either: ['', 'Ctrl'], undefined: [''] };
  const bindings = scopes.flatMap((scope) => Object.values(KEYS[scope]));
  const keys = bindings.flatMap(({ keys, command }) =>
    held[command].flatMap((prefix) => keys.map((key) => prefix + key)),
  );
  expect(keys).toEqual([...new Set(keys)]);
});
