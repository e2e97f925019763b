import { useEffect } from 'react';
import { useImport } from '@/app/_features/import/tasks';
import { useModel } from '@/app/_state/model';
import { keptPictures, useProject } from '@/app/_state/project';

/** A run needs no warning, since it goes on after a reload. */
function warnOfLoss(event: BeforeUnloadEvent): void {
  const { durable, writing } = useProject.getState();
  const unstored = useModel.getState().unstored !== undefined;
  if (unstored || writing > 0 || useImport.getState().count > 0 || (!durable && keptPictures().length > 0))
    event.preventDefault();
}

/** The work outlasts a visit to the site's other pages, and so does the warning. */
export function useLossWarning(): void {
  useEffect(() => addEventListener('beforeunload', warnOfLoss), []);
}
