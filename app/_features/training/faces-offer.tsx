'use client';
import { useCallback, useState, type ReactElement } from 'react';
import { changeSettings } from '@/app/_state/edits';
import { keptPictures, useProject } from '@/app/_state/project';
import { useRun } from '@/app/_state/run';
import { Button } from '@/app/_ui/button';
import { Notice } from '@/app/_ui/notice';
import { countFaces } from '@/lib/ordinal';
import { mostlyFaces, picturesToCheck, readFiles } from '@/lib/studio';
import { useImport } from '../import/tasks';
import { useLoaded } from '@/app/_ui/use-loaded';

/** The hashes of a few pictures from all over the project, as one text so that an unchanged choice compares equal. */
function useSample(): string {
  const importing = useImport(({ count }) => count > 0);
  const idle = useRun(({ status }) => status === 'idle');
  return useProject((state) => {
    const undecided = state.project.settings.backbone === 'general' && state.runs.length === 0;
    return importing || !idle || !undecided ? '' : picturesToCheck(keptPictures(state)).join();
  });
}

/** Until the first run. It is only an offer, so a check that fails says nothing. */
export function FacesOffer(): ReactElement | null {
  const sample = useSample();
  const [declined, setDeclined] = useState(false);
  const { value: faces } = useLoaded(
    useCallback(async () => sample !== '' && mostlyFaces(await readFiles(sample.split(',')), countFaces), [sample]),
  );
  if (!faces || declined) return null;
  return (
    <Notice
      title="These pictures show faces"
      action={
        <>
          <Button size="small" variant="primary" onPress={() => changeSettings({ backbone: 'faces' })}>
            Use the face backbone
          </Button>
          <Button size="small" onPress={() => setDeclined(true)}>
            Keep the whole picture
          </Button>
        </>
      }
    >
      The face backbone finds and aligns the face in each picture, and starts from a network that knows faces. Choose it
      when the label is about the face.
    </Notice>
  );
}
