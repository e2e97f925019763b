/** A semaphore among a site's workers, made of Web Locks. A worker that dies lets go of its slots. */
const QUEUE = 'rung-slots';

/** Settles once `count` slots are held, which they then are until `released`. */
function take(count: number, total: number, released: Promise<void>): Promise<void> {
  const enough = new AbortController();
  let held = 0;
  return new Promise((resolve) => {
    for (let slot = 0; slot < total; slot++) {
      const hold = (): Promise<void> | undefined => {
        if (held === count) return undefined;
        if (++held < count) return released;
        enough.abort();
        resolve();
        return released;
      };
      navigator.locks.request(`${QUEUE}-${slot}`, { signal: enough.signal }, hold).catch(() => resolve());
    }
  });
}

export async function withSlots<T>(count: number, total: number, work: () => Promise<T>): Promise<T> {
  let release = (): void => undefined;
  const released = new Promise<void>((resolve) => (release = resolve));
  try {
    // One at a time gathers slots, or two could each hold half for ever. Plain HTTP and sandboxed frames have no locks.
    await navigator.locks?.request(QUEUE, () => take(count, total, released)).catch(() => undefined);
    return await work();
  } finally {
    release();
  }
}
