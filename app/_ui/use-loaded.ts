import { useEffect, useState } from 'react';
import { messageOf } from '@/lib/ordinal';

/** The outcome of `load`, once it has one. Keep `load` stable with useCallback: a new one starts over. */
export function useLoaded<T>(load: () => Promise<T>): { value?: T; failure?: string } {
  const [outcome, setOutcome] = useState<{ from: unknown; value?: T; failure?: string }>();
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setOutcome({ from: load, value }),
      (error: unknown) => wanted && setOutcome({ from: load, failure: messageOf(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [load]);
  return outcome?.from === load ? outcome : {};
}
