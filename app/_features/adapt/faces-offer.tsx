'use client';
import { useCallback, useState, type ReactElement } from 'react';
import { changeSettings } from '@/app/_state/actions';
import { useImporting } from '@/app/_state/imports';
import { useProject, useRun, useSession } from '@/app/_state/studio';
import { countFaces } from '@/lib/ordinal';
import {
  adaptedBy,
  itemsOf,
  mostlyFaces,
  picturesToCheck,
  readFiles,
  suitsAgeModel,
  type Contents,
} from '@/lib/studio';
import { Button } from '@/lib/ui/button';
import { Notice } from '@/lib/ui/notice';
import { useLoaded } from '@/lib/ui/use-loaded';
import { AgeOffer } from './age-offer';

function isUndecided({ project, runs }: Contents): boolean {
  return project.settings.backbone === 'general' && runs.length === 0 && !adaptedBy(project);
}

/** The hashes of a few pictures from all over the project, as one text so that an unchanged choice compares equal. */
function useSample(): string {
  const importing = useImporting();
  const idle = useRun(({ status }) => status === 'idle');
  return useSession((state) => {
    const wanted = isUndecided(state) || suitsAgeModel(state);
    return importing || !idle || !wanted ? '' : picturesToCheck(itemsOf(state)).join();
  });
}

/** The age model where the labels could be ages, else the face backbone until the first run. It is only an offer, so a check that fails says nothing. */
export function FacesOffer(): ReactElement | null {
  const sample = useSample();
  const [declined, setDeclined] = useState(false);
  const [notAges, setNotAges] = useState<string>();
  const projectId = useProject().id;
  const ages = useSession(suitsAgeModel);
  const undecided = useSession(isUndecided);
  const { value: faces } = useLoaded(
    useCallback(async () => sample !== '' && mostlyFaces(await readFiles(sample.split(',')), countFaces), [sample]),
  );
  if (faces && ages && notAges !== projectId) return <AgeOffer onDecline={() => setNotAges(projectId)} />;
  if (!faces || !undecided || declined) return null;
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
