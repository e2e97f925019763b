import { expect, test } from 'vitest';
import { anySignal } from './signals';

test('it aborts with the reason of the first signal that does', () => {
  const one = new AbortController();
  const other = new AbortController();
  const signal = anySignal(one.signal, other.signal);
  expect(signal.aborted).toBe(false);
  other.abort('first');
  one.abort('second');
  expect(signal.reason).toBe('first');
});

test('a signal that has already aborted counts', () => {
  expect(anySignal(new AbortController().signal, AbortSignal.abort('early')).reason).toBe('early');
});
