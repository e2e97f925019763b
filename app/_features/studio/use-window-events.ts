import { useEffect } from 'react';
import { redo, undo } from '@/app/_state/edits';
import { useModel } from '@/app/_state/model';
import { keptPictures, useProject } from '@/app/_state/project';
import { useImport } from '../import/tasks';

/** Text fields keep their own undo. */
function undoByKey(event: KeyboardEvent): void {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || (key !== 'z' && key !== 'y')) return;
  if ((event.target as Element).closest('textarea, input:not([type=file], [type=radio], [type=checkbox])')) return;
  event.preventDefault();
  // A step taken back could take away the levels that an import is filling.
  if (useImport.getState().count > 0) return;
  if (key === 'y' || event.shiftKey) redo();
  else undo();
}

/** A run needs no warning, since it goes on after a reload. */
function warnOfLoss(event: BeforeUnloadEvent): void {
  const { durable, writing } = useProject.getState();
  const unstored = useModel.getState().unstored !== undefined;
  if (unstored || writing > 0 || useImport.getState().count > 0 || (!durable && keptPictures().length > 0))
    event.preventDefault();
}

export function useWindowEvents(): void {
  useEffect(() => {
    const mounted = new AbortController();
    addEventListener('keydown', undoByKey, { capture: true, signal: mounted.signal });
    addEventListener('beforeunload', warnOfLoss, { signal: mounted.signal });
    return () => mounted.abort();
  }, []);
}
