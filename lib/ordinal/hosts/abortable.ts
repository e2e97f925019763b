/** The calls that wait on each signal. They share one listener, since Node warns of a leak at the eleventh. */
const waiting = new WeakMap<AbortSignal, Set<(reason: unknown) => void>>();

function waitingOn(signal: AbortSignal): Set<(reason: unknown) => void> {
  const known = waiting.get(signal);
  if (known) return known;
  const calls = new Set<(reason: unknown) => void>();
  signal.addEventListener('abort', () => calls.forEach((reject) => reject(signal.reason)));
  waiting.set(signal, calls);
  return calls;
}

/**
 * Settles as `work` does, or rejects with the signal's reason as soon as it aborts. A result that comes too late then
 * has no owner, and goes to `discard`.
 */
export function abortable<T>(work: Promise<T>, signal?: AbortSignal, discard?: (late: T) => void): Promise<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    if (signal.aborted) reject(signal.reason as Error);
    const calls = waitingOn(signal).add(reject);
    work
      .then((result) => (signal.aborted ? discard?.(result) : resolve(result)), reject)
      .finally(() => calls.delete(reject));
  });
}
