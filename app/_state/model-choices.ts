import { useEffect, useState } from 'react';
import type { ModelSource } from '@/lib/embed';

export interface ModelChoice {
  id: string;
  name: string;
  source: ModelSource;
}

export const AGE: ModelChoice = { id: 'age', name: 'Age', source: 'age' };

let bananas: Promise<Blob> | undefined;

/** It is trained once a visit, unless that fails. */
export const BANANAS: ModelChoice = {
  id: 'bananas',
  name: 'Banana ripeness (example)',
  source: () =>
    (bananas ??= import('@/app/_components/bananas/banana-model')
      .then(
        ({ trainOnBananas }) => trainOnBananas(),
        () => Promise.reject(new Error('Its code could not be downloaded. Check the connection.')),
      )
      .catch((error: unknown) => {
        bananas = undefined;
        throw error;
      })),
};

/** The models of the studio's projects. The store's code is fetched after the page is usable. */
export function useSavedModels(): ModelChoice[] {
  const [saved, setSaved] = useState<ModelChoice[]>([]);
  useEffect(() => {
    import('@/lib/studio')
      .then(({ listSavedModels }) => listSavedModels())
      .then((models) => setSaved(models.map(({ id, name, file }) => ({ id: `project:${id}`, name, source: file }))))
      // Without them the age model and .rung files still work.
      .catch(() => undefined);
  }, []);
  return saved;
}
