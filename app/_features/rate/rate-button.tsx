'use client';
import { useMemo, type ReactElement } from 'react';
import { usePictures, useProject } from '@/app/_state/project';
import { showView } from '@/app/_state/view';
import { Button } from '@/lib/ui/button';
import { Sparkles } from '@/lib/ui/icons';
import { grouped } from '@/lib/ordinal/wording';
import { levelIndex } from '@/lib/studio';

/** The way from the gallery to Rate, while pictures lack a label. */
export function RateButton(): ReactElement | null {
  const [levels, pictures] = [useProject(({ project }) => project.levels), usePictures()];
  const count = useMemo(() => {
    const places = levelIndex(levels);
    return pictures.filter(({ levelId, guessId }) => !places.has(levelId) && !places.has(guessId)).length;
  }, [levels, pictures]);
  if (count === 0 || levels.length < 2) return null;
  return (
    <Button
      size="small"
      variant="quiet"
      icon={Sparkles}
      className="px-2! text-accent!"
      onPress={() => showView('rate')}
    >
      <span className="@max-3xl:sr-only">Label {grouped(count)} with the model’s help</span>
    </Button>
  );
}
