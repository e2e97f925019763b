/** Stands in for the self-test in a worker: it notes each test that is asked for, and `runPostponed()` times them. */
import * as decoding from '../../lib/ordinal/hosts/browser/test-decoding';
import * as kernel from '../../lib/ordinal/backends/self-test/test-kernel';

/** In milliseconds. */
export interface Costs {
  readonly kernels: number;
  readonly picture: number;
}

const asked: Parameters<typeof kernel.passes>[] = [];

export function passes(...test: Parameters<typeof kernel.passes>): boolean {
  asked.push(test);
  return true;
}

export function testDecoding(): Promise<void> {
  return Promise.resolve();
}

async function runPostponed(): Promise<Costs> {
  const started = performance.now();
  if (asked.length === 0 || !asked.every((test) => kernel.passes(...test)))
    throw new Error('The start asked for no test of a kernel, or for one that fails.');
  const between = performance.now();
  await decoding.testDecoding();
  return { kernels: between - started, picture: performance.now() - between };
}

Object.assign(globalThis, { runPostponed });
