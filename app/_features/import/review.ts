/** An import that waits for the user to check how its labels were read. */
import { create } from 'zustand';
import type { ReadResult, ReadSettings } from '@/lib/ordinal';

export interface Draft {
  files: readonly File[];
  settings: ReadSettings;
  parsed: ReadResult;
}

export const useReview = create<{ draft?: Draft; finish?: (accepted?: Draft) => void }>(() => ({}));

/** Resolves with the corrected draft, or with nothing if the user cancels. */
export function review(draft: Draft, signal: AbortSignal): Promise<Draft | undefined> {
  return new Promise((resolve) => {
    const cancel = (): void => finish();
    function finish(accepted?: Draft): void {
      signal.removeEventListener('abort', cancel);
      useReview.setState({}, true);
      resolve(accepted);
    }
    signal.addEventListener('abort', cancel);
    useReview.setState({ draft, finish });
  });
}
