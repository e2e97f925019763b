import { createHash } from 'node:crypto';
import { expect, test, vi } from 'vitest';
import { sha256 } from './hash';

test.each([0, 3, 100_000])(
  'the hash of %i bytes is the standard one, by which stored pictures are found',
  async (size) => {
    const bytes = Buffer.alloc(size, 'abc');
    const standard = createHash('sha256').update(bytes).digest('hex');
    expect(await sha256(new Blob([bytes]))).toBe(standard);
    // As on plain HTTP.
    vi.stubGlobal('crypto', {});
    expect(await sha256(new Blob([bytes])).finally(vi.unstubAllGlobals)).toBe(standard);
  },
);
