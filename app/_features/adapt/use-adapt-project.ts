import { useState } from 'react';
import { startTraining } from '@/app/_state/actions';
import { session } from '@/app/_state/studio';
import { showView } from '@/app/_state/view';
import { messageOf } from '@/lib/ordinal';
import { adaptFrom, readinessOf } from '@/lib/studio';

interface AdaptProject {
  busy: boolean;
  failure?: string;
  /** Gives whether the project now adapts the model. */
  start: (name: string, file?: Blob) => Promise<boolean>;
}

/** Sets the project to adapt a model, and starts a run if it has the pictures for one. */
export function useAdaptProject(): AdaptProject {
  const [state, setState] = useState<Omit<AdaptProject, 'start'>>({ busy: false });
  async function start(name: string, file?: Blob): Promise<boolean> {
    setState({ busy: true });
    try {
      await adaptFrom(session, name, file);
    } catch (error) {
      setState({ busy: false, failure: messageOf(error) });
      return false;
    }
    setState({ busy: false });
    if (readinessOf(session.contents).obstacle) showView('pictures');
    else startTraining();
    return true;
  }
  return { ...state, start };
}
