import { useEffect, useState } from 'react';
import { loadModel, messageOf, type Model } from '@/lib/ordinal';

/** What `loadModel` takes, or a function that finds it. Keep its identity from one render to the next. */
export type ModelSource = string | Blob | (() => Promise<string | Blob>);

export interface LoadedModel {
  model?: Model;
  error?: string;
  retry: () => void;
}

/** Loads a model, and disposes of it when the source changes or the component goes. */
export function useLoadedModel(source: ModelSource): LoadedModel {
  const [attempt, setAttempt] = useState(0);
  const [result, setResult] = useState<Omit<LoadedModel, 'retry'>>({});

  useEffect(() => {
    let wanted = true;
    const loading = (async () => loadModel(typeof source === 'function' ? await source() : source))();
    loading.then(
      (model) => wanted && setResult({ model }),
      (error: unknown) => wanted && setResult({ error: messageOf(error) }),
    );
    return () => {
      wanted = false;
      setResult({});
      loading.then(
        (model) => model.dispose(),
        () => undefined,
      );
    };
  }, [source, attempt]);

  return { ...result, retry: () => setAttempt(attempt + 1) };
}
