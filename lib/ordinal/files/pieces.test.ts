import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { inPieces, withPieces } from './pieces';

test('a model too large for one file of a static host comes back whole from its pieces', async () => {
  const limit = 25 * 2 ** 20;
  const bytes = new Uint8Array(2 * limit + 5).map((_, i) => i % 251);
  const files = inPieces('model.rung', bytes);
  expect(files.map(([name, { length }]) => [name, length <= limit])).toEqual(
    ['', '.1', '.2', '.3'].map((end) => [`model.rung${end}`, true]),
  );
  const folder = mkdtempSync(join(tmpdir(), 'rung-pieces-'));
  for (const [name, piece] of files) writeFileSync(join(folder, name), piece);
  const joined = await withPieces(pathToFileURL(join(folder, 'model.rung')).href, files[0][1].slice());
  rmSync(folder, { recursive: true });
  expect(Buffer.compare(joined, bytes)).toBe(0);
  expect(inPieces('model.rung', bytes.subarray(0, limit))).toHaveLength(1);
});
