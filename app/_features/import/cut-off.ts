/** An import holds a lock while it adds pictures. A project with pictures left to add, and no lock, had its import cut off. */
import { useCallback } from 'react';
import { useProject } from '@/app/_state/project';
import type { Change } from '@/lib/studio';
import { useLoaded } from '@/lib/ui/use-loaded';
import { useImporting } from './tasks';

export const IMPORT_ENDED: Change = { project: () => ({ importLeft: undefined }) };

function lockOf(projectId: string): string {
  return `rung-import-${projectId}`;
}

export async function whileAdding(projectId: string, work: () => Promise<void>): Promise<void> {
  await navigator.locks.request(lockOf(projectId), { mode: 'shared' }, work);
}

/** How many pictures were not reached, if the last import was cut off. */
export function useCutOff(): number | undefined {
  const { id, importLeft } = useProject((state) => state.project);
  const importing = useImporting();
  const { value } = useLoaded(
    useCallback(async () => {
      if (!importLeft || importing) return undefined;
      const { held = [] } = await navigator.locks.query();
      return held.some(({ name }) => name === lockOf(id)) ? undefined : importLeft;
    }, [id, importLeft, importing]),
  );
  return value;
}
