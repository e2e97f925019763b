import { useEffect, useState } from 'react';
import type { Model } from '@/lib/ordinal';
import { readPicture, type Outcome } from './outcome';

const NONE: readonly Outcome[] = [];

/** Reads the pictures in turn, and again when the model changes. The outcomes so far are in the pictures' order. */
export function useOutcomes(model: Model | undefined, pictures: readonly File[]): readonly Outcome[] {
  const [done, setDone] = useState<{ model: Model; pictures: readonly File[]; outcomes: readonly Outcome[] }>();

  useEffect(() => {
    if (!model) return;
    let wanted = true;
    void (async () => {
      let outcomes = NONE;
      for (const picture of pictures) {
        outcomes = [...outcomes, await readPicture(model, picture)];
        if (!wanted) return;
        setDone({ model, pictures, outcomes });
      }
    })();
    return () => {
      wanted = false;
    };
  }, [model, pictures]);

  return done?.model === model && done?.pictures === pictures ? done.outcomes : NONE;
}
