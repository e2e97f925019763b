import { useMemo } from 'react';
import { sum } from '@/lib/ordinal/basics';
import { counted } from '@/lib/ordinal/wording';
import { adaptedBy, hasBoxes, readinessOf, type Readiness } from '@/lib/studio';
import { useDinoImport } from './dino';
import { useImporting } from './imports';
import { useContents, useRun } from './studio';

/** `hint` says what a run would train on, or why none can start. */
export function useReadiness(): Readiness & { ready: boolean; hint: string } {
  const contents = useContents();
  const status = useRun((run) => run.status);
  const importing = useImporting();
  const fetching = useDinoImport((state) => state.fetching !== undefined);
  const readiness = useMemo(() => readinessOf(contents), [contents]);
  const obstacle =
    status === 'elsewhere'
      ? 'This project is training in another tab. Its result will appear here.'
      : importing
        ? 'Waiting for the pictures to be added.'
        : fetching
          ? 'Waiting for DINOv2 to download.'
          : readiness.obstacle;
  const adapted = adaptedBy(contents.project);
  const count = sum(readiness.counts);
  const labelled = hasBoxes(contents) ? counted(count, 'box', 'boxes') : counted(count, 'labelled picture');
  return {
    ...readiness,
    ready: status === 'idle' && obstacle === undefined,
    hint: obstacle ?? (adapted ? `Adapts ${adapted.name} to ${labelled}.` : `On ${labelled}.`),
  };
}
