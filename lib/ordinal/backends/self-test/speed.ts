/** Tells a software renderer from a GPU by its speed, for browsers that give both the same name. */
import { quantile, range } from '../../math/numbers';
import { LINEAR, type Kernels } from '../kernels';
import { tidy } from '../tensors';

/** A product of 134 million multiplications. */
const ROWS = 256;
const COLUMNS = 8;
const INPUTS = 512;
const OUTPUTS = 128;
/** A time under this clears a device. It is over a tick of the coarse clock that resists fingerprinting. */
const FAST_MS = 20;
/** An old GPU may miss that, and is kept unless the CPU beside it is this many times as fast. */
const SLOWER_BY = 2;
const ROUNDS = 5;

/** Gives the milliseconds of a product of so many rows, with its read-back. */
export type Timer = (rows: number) => number;

export function timerOn(kernels: Kernels): Timer {
  const { allocate, pointwise, readBlocking } = kernels;
  return (rows) => {
    const started = performance.now();
    // The time does not depend on the numbers, so none are uploaded.
    tidy(() => readBlocking(pointwise(allocate([1, rows, COLUMNS, INPUTS]), allocate([INPUTS + 1, OUTPUTS]), LINEAR)));
    return performance.now() - started;
  };
}

/**
 * Compiling and busy moments only add time, so the fastest round counts. A product of one row shows what a read-back
 * costs by itself, which is no sign of software, and that is taken off. `cpuTimer` is asked for only if it is needed.
 */
export async function isSlow(device: Timer, cpuTimer: () => Promise<Timer | undefined>): Promise<boolean> {
  const waits: number[] = [];
  let fastest = Infinity;
  while (waits.length < ROUNDS) {
    fastest = Math.min(fastest, device(ROWS));
    if (fastest < FAST_MS) return false;
    waits.push(device(1));
  }
  const work = fastest - quantile(waits, 0.5);
  const rival = work >= FAST_MS ? await cpuTimer() : undefined;
  return rival !== undefined && range(ROUNDS).some(() => SLOWER_BY * rival(ROWS) < work);
}
