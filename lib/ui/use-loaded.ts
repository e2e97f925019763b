import { useEffect, useState } from 'react';
import { messageOf } from '@/lib/ordinal';

/** The result of `load`, once it has one. Keep `load` stable with useCallback: a new one starts over. */
export function useLoaded<T>(load: () => Promise<T>): { value?: T; failure?: string } {
  const [result, setResult] = useState<{ from: unknown; value?: T; failure?: string }>();
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setResult({ from: load, value }),
      (error: unknown) => wanted && setResult({ from: load, failure: messageOf(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [load]);
  return result?.from === load ? result : {};
}
