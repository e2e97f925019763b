import { useEffect, useState } from 'react';
import type { Model, Picture, Prediction } from '@/lib/ordinal';

/** Both are absent until there is an answer for this very model and picture. */
export interface PredictionState {
  prediction?: Prediction;
  error?: Error;
}

export function usePrediction(model: Model | undefined, picture: Picture | null | undefined): PredictionState {
  const [done, setDone] = useState<{ model: Model; picture: Picture; state: PredictionState }>();

  useEffect(() => {
    if (!model || !picture) return;
    const unwanted = new AbortController();
    const { signal } = unwanted;
    const keep = (state: PredictionState): void => void (signal.aborted || setDone({ model, picture, state }));
    model.predict(picture, { signal }).then(
      (prediction) => keep({ prediction }),
      (error: Error) => keep({ error }),
    );
    return () => unwanted.abort();
  }, [model, picture]);

  return done && done.model === model && done.picture === picture ? done.state : {};
}
