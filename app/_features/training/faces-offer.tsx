'use client';
import { useCallback, useState, type ReactElement } from 'react';
import { changeSettings } from '@/app/_state/edits';
import { keptPictures, useProject } from '@/app/_state/project';
import { useRun } from '@/app/_state/run';
import { Button } from '@/app/_ui/button';
import { Notice } from '@/app/_ui/notice';
import { countFaces } from '@/lib/ordinal';
import { readFiles } from '@/lib/studio';
import { useImport } from '../import/tasks';
import { useLoaded } from '@/app/_ui/use-loaded';

const CHECKED = 8;
const FEWEST = 4;

/** The hashes of a few pictures from all over the project, as one text so that an unchanged choice compares equal. */
function useSpread(): string {
  const importing = useImport(({ count }) => count > 0);
  const idle = useRun(({ status }) => status === 'idle');
  return useProject((state) => {
    const pictures = keptPictures(state);
    const undecided = state.project.settings.backbone === 'general' && state.runs.length === 0;
    if (importing || !idle || !undecided || pictures.length < FEWEST) return '';
    const count = Math.min(CHECKED, pictures.length);
    return Array.from({ length: count }, (_, i) => pictures[Math.floor((i * pictures.length) / count)].hash).join();
  });
}

/** Three quarters must show a face. Most projects have none, and the check ends as soon as that is clear. */
async function areFaces(spread: string): Promise<boolean> {
  if (!spread) return false;
  const files = await readFiles(spread.split(','));
  let misses = 0;
  for (const file of files) {
    if (!file || (await countFaces([file])) === 0) misses++;
    if (misses > files.length / 4) return false;
  }
  return true;
}

/** Until the first run. It is only an offer, so a check that fails says nothing. */
export function FacesOffer(): ReactElement | null {
  const spread = useSpread();
  const [declined, setDeclined] = useState(false);
  const { value: faces } = useLoaded(useCallback(() => areFaces(spread), [spread]));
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
