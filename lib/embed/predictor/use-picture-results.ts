import { useEffect, useState } from 'react';
import type { Model } from '@/lib/ordinal';
import { isVideo } from '../video/video-file';
import { predictPicture, type PictureResult } from './picture-result';

/** A video is read only as it plays. */
export type BatchResult = PictureResult | { kind: 'video' };

interface Progress {
  model: Model;
  files: readonly File[];
  results: readonly BatchResult[];
}

const NONE: readonly BatchResult[] = [];

/**
 * Reads the pictures in turn, unless they have been read under this `modelKey`. The results so far are in the files'
 * order. `retry` goes over those that failed through no fault of their own.
 */
export function usePictureResults(
  model: Model | undefined,
  modelKey: unknown,
  files: readonly File[],
): { results: readonly BatchResult[]; retry: () => void } {
  const [known] = useState(() => new WeakMap<File, { modelKey: unknown; result: BatchResult }>());
  const [done, setDone] = useState<Progress>();
  const [attempt, setAttempt] = useState(0);

  useEffect(() => {
    if (!model) return;
    let wanted = true;
    void (async () => {
      let results = NONE;
      for (const file of files) {
        const last = known.get(file);
        const kept = last && last.modelKey === modelKey && last.result.kind !== 'failed' ? last.result : undefined;
        const result = kept ?? (isVideo(file) ? { kind: 'video' } : await predictPicture(model, file));
        if (!wanted) return;
        known.set(file, { modelKey, result });
        results = [...results, result];
        setDone({ model, files, results });
      }
    })();
    return () => {
      wanted = false;
    };
  }, [model, modelKey, files, known, attempt]);

  function retry(): void {
    setAttempt(attempt + 1);
    setDone(undefined);
  }
  return { results: done?.model === model && done?.files === files ? done.results : NONE, retry };
}
