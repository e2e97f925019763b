import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildKernels } from '../build-kernels';

/** Compiled afresh, so that a unit test needs no build before it. */
export async function binary(name) {
  const folder = mkdtempSync(join(tmpdir(), 'rung-binary-'));
  await buildKernels(folder, [name]);
  const bytes = readFileSync(join(folder, name));
  rmSync(folder, { recursive: true });
  return bytes;
}
