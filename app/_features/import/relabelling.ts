/** Labels that an import would overwrite, which wait for the user's word. */
import { create } from 'zustand';
import type { Problem } from '@/lib/ordinal';
import type { Relabelling } from '@/lib/studio';

export interface RelabellingQuestion {
  title: string;
  text: string;
  warning?: string;
  problems?: readonly Problem[];
  rows: readonly Relabelling[];
  /** The heading over the new labels. */
  source: string;
  accept: string;
  decline: string;
}

export const useRelabelling = create<{ question?: RelabellingQuestion; finish?: (accepted: boolean) => void }>(
  () => ({}),
);

/** Resolves with whether to take the new labels. */
export function askToRelabel(question: RelabellingQuestion, signal: AbortSignal): Promise<boolean> {
  return new Promise((resolve) => {
    const cancel = (): void => finish(false);
    function finish(accepted: boolean): void {
      signal.removeEventListener('abort', cancel);
      useRelabelling.setState({}, true);
      resolve(accepted);
    }
    signal.addEventListener('abort', cancel);
    useRelabelling.setState({ question, finish });
  });
}
