import { useMemo } from 'react';
import { useImporting } from '@/app/_features/import/tasks';
import { useDinoImport } from '@/app/_state/backbones';
import { usePictures, useProject } from '@/app/_state/project';
import { useRun } from '@/app/_state/run';
import { sum } from '@/lib/ordinal/basics';
import { counted } from '@/lib/ordinal/wording';
import { adaptedBy, readinessOf, type Readiness } from '@/lib/studio';

/** `hint` says what a run would train on, or why none can start. */
export function useReadiness(): Readiness & { ready: boolean; hint: string } {
  const project = useProject((state) => state.project);
  const pictures = usePictures();
  const status = useRun((run) => run.status);
  const importing = useImporting();
  const fetching = useDinoImport((state) => state.fetching !== undefined);
  const readiness = useMemo(() => readinessOf(project, pictures), [project, pictures]);
  const obstacle =
    status === 'elsewhere'
      ? 'This project is training in another tab. Its result will appear here.'
      : importing
        ? 'Waiting for the pictures to be added.'
        : fetching
          ? 'Waiting for DINOv2 to download.'
          : readiness.obstacle;
  const [adapted, labelled] = [adaptedBy(project), counted(sum(readiness.counts), 'labelled picture')];
  return {
    ...readiness,
    ready: status === 'idle' && obstacle === undefined,
    hint: obstacle ?? (adapted ? `Adapts ${adapted.name} to ${labelled}.` : `On ${labelled}.`),
  };
}
