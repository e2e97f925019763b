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
 * Reads the pictures in turn, and again when the model changes. The results so far are in the files' order. `retry`
 * goes over those that failed through no fault of their own.
 */
export function usePictureResults(
  model: Model | undefined,
  files: readonly File[],
): { results: readonly BatchResult[]; retry: () => void } {
  const [done, setDone] = useState<Progress>();
  const [retried, setRetried] = useState<Progress>();

  useEffect(() => {
    if (!model) return;
    let wanted = true;
    const known = retried?.model === model && retried.files === files ? retried.results : NONE;
    void (async () => {
      let results = NONE;
      for (const [index, file] of files.entries()) {
        const kept = known.at(index)?.kind === 'failed' ? undefined : known.at(index);
        results = [...results, kept ?? (isVideo(file) ? { kind: 'video' } : await predictPicture(model, file))];
        if (!wanted) return;
        setDone({ model, files, results });
      }
    })();
    return () => {
      wanted = false;
    };
  }, [model, files, retried]);

  function retry(): void {
    setRetried(done);
    setDone(undefined);
  }
  return { results: done?.model === model && done?.files === files ? done.results : NONE, retry };
}
