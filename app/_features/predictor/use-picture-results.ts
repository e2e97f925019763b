import { useEffect, useState } from 'react';
import type { Model } from '@/lib/ordinal';
import { predictPicture, type PictureResult } from './picture-result';

const NONE: readonly PictureResult[] = [];

/** Reads the pictures in turn, and again when the model changes. The results so far are in the pictures' order. */
export function usePictureResults(model: Model | undefined, pictures: readonly File[]): readonly PictureResult[] {
  const [done, setDone] = useState<{ model: Model; pictures: readonly File[]; results: readonly PictureResult[] }>();

  useEffect(() => {
    if (!model) return;
    let wanted = true;
    void (async () => {
      let results = NONE;
      for (const picture of pictures) {
        results = [...results, await predictPicture(model, picture)];
        if (!wanted) return;
        setDone({ model, pictures, results });
      }
    })();
    return () => {
      wanted = false;
    };
  }, [model, pictures]);

  return done?.model === model && done?.pictures === pictures ? done.results : NONE;
}
