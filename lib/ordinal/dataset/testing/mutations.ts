import fc from 'fast-check';
import { expect } from 'vitest';
import { RungError } from '../../math/errors';

/** One of the originals, with some bytes overwritten and perhaps its end cut off. */
export function mutated(originals: Uint8Array[]) {
  const byte = fc.oneof(fc.constantFrom(0, 1, 0x7f, 0xff), fc.nat(255));
  // Headers are at the start, and the directories of zips and TIFFs at the end.
  const position = fc.oneof(fc.integer({ min: -200, max: 400 }), fc.nat(1_000_000));
  return fc
    .tuple(
      fc.constantFrom(...originals),
      fc.array(fc.tuple(position, byte), { minLength: 1, maxLength: 6 }),
      fc.option(fc.nat(), { freq: 4 }),
      fc.nat(3),
    )
    .map(([original, changes, cut, odds]) => {
      const bytes = Uint8Array.from(original);
      for (const [at, value] of changes) bytes[(at + 200 * bytes.length) % bytes.length] = value;
      return cut === null || odds > 0 ? bytes : bytes.slice(0, cut % bytes.length);
    });
}

/** For a `catch`. A damaged file is `bad-input`, unless the damage makes it claim a size that is past a limit. */
export function expectDamaged(error: unknown): undefined {
  expect(error).toBeInstanceOf(RungError);
  const { code, message } = error as RungError;
  expect(code, message).toBe(/\bthe limit\b/.test(message) ? 'limit' : 'bad-input');
}
