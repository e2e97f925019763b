import { useSyncExternalStore } from 'react';

const never = (): (() => void) => () => undefined;

/** False in the built HTML, where a button cannot yet do anything. */
export function useHydrated(): boolean {
  return useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
}
