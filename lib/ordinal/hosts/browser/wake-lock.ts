/** A phone or a laptop that dims its screen soon suspends the page, and with it a run. */

/** Keeps the screen on until `work` ends, where the browser allows it. A refusal changes nothing else. */
export async function whileAwake<T>(work: () => Promise<T>): Promise<T> {
  if (typeof document === 'undefined' || !('wakeLock' in navigator)) return work();
  const locks: Promise<WakeLockSentinel | undefined>[] = [];
  // The browser takes the lock back whenever the page is hidden.
  const take = (): void => {
    // eslint-disable-next-line tscompat/tscompat -- Before iOS 18.4, only a page on the Home Screen lacks it.
    if (document.visibilityState === 'visible') locks.push(navigator.wakeLock.request('screen').catch(() => undefined));
  };
  document.addEventListener('visibilitychange', take);
  take();
  try {
    return await work();
  } finally {
    document.removeEventListener('visibilitychange', take);
    for (const lock of locks) lock.then((held) => held?.release()).catch(() => undefined);
  }
}
