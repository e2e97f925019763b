import { useState } from 'react';
import { train } from '@/app/_features/training/train-button';
import { adaptFrom } from '@/app/_state/adapting';
import { keptPictures, useProject } from '@/app/_state/project';
import { showView } from '@/app/_state/view';
import { messageOf } from '@/lib/ordinal';
import { readinessOf } from '@/lib/studio';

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
      await adaptFrom(name, file);
    } catch (error) {
      setState({ busy: false, failure: messageOf(error) });
      return false;
    }
    setState({ busy: false });
    if (readinessOf(useProject.getState().project, keptPictures()).obstacle) showView('pictures');
    else train();
    return true;
  }
  return { ...state, start };
}
