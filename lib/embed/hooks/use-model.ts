import { useEffect, useState } from 'react';
import { loadModel, type FileInput, type Model } from '@/lib/ordinal';

/** What `loadModel` takes, or a function that finds it. Keep a blob or a function the same from render to render. */
export type ModelSource = FileInput | (() => Promise<FileInput>);

export interface LoadedModel {
  /** Absent while it loads. */
  model?: Model;
  error?: Error;
  retry: () => void;
}

/** Loads a model, and disposes of it when the source changes or the component goes. Without a source it waits. */
export function useModel(from: ModelSource | null | undefined): LoadedModel {
  const source = from instanceof URL ? from.href : from;
  const [attempt, setAttempt] = useState(0);
  const [result, setResult] = useState<{ source: ModelSource; model?: Model; error?: Error }>();

  useEffect(() => {
    if (!source) return;
    const unwanted = new AbortController();
    const { signal } = unwanted;
    const loading = (async () => loadModel(typeof source === 'function' ? await source() : source, { signal }))();
    loading.then(
      (model) => signal.aborted || setResult({ source, model }),
      (error: Error) => signal.aborted || setResult({ source, error }),
    );
    return () => {
      unwanted.abort();
      setResult(undefined);
      loading.then(
        (model) => model.dispose(),
        () => undefined,
      );
    };
  }, [source, attempt]);

  const { model, error } = (result?.source === source && result) || {};
  return { model, error, retry: () => setAttempt(attempt + 1) };
}
