/** Another project opens only once the imports into this one have ended. */
import { create } from 'zustand';
import { useImport } from './tasks';

export const useLeaving = create<{ stay?: () => void }>(() => ({}));

/** Resolves with true when no import is under way any more, or with false if the user chooses to stay. */
export function importsEnded(): Promise<boolean> {
  if (useImport.getState().count === 0) return Promise.resolve(true);
  useLeaving.getState().stay?.();
  return new Promise((resolve) => {
    const unsubscribe = useImport.subscribe(({ count }) => count === 0 && finish(true));
    function finish(ended: boolean): void {
      unsubscribe();
      useLeaving.setState({}, true);
      resolve(ended);
    }
    useLeaving.setState({ stay: () => finish(false) });
  });
}
