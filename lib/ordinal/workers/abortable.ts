/**
 * Settles as `work` does, or rejects with the signal's reason as soon as it aborts. A result that comes too late then
 * has no owner, and goes to `discard`.
 */
export function abortable<T>(work: Promise<T>, signal?: AbortSignal, discard?: (late: T) => void): Promise<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const end = (): void => reject(signal.reason as Error);
    if (signal.aborted) end();
    signal.addEventListener('abort', end);
    work
      .then((result) => (signal.aborted ? discard?.(result) : resolve(result)), reject)
      .finally(() => signal.removeEventListener('abort', end));
  });
}
