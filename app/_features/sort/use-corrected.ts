/** A batch with people's levels in place of the model's, and the way to give one. */
import { useMemo } from 'react';
import { edit, picturesText } from '@/app/_state/edits';
import { usePictures, useProject } from '@/app/_state/project';
import { correction, givenLevel, levelIndex, type Graded } from '@/lib/studio';
import type { Batch, GradedPicture } from './batch';
import { correctFile, fileKey, latestByFile, useCorrections } from './folder-corrections';

export type CorrectedPicture = GradedPicture &
  Graded & { /** Its correction is not in the project. */ unsaved?: boolean };

export interface Corrected {
  pictures: readonly CorrectedPicture[];
  correct: (picture: GradedPicture, level: number) => void;
}

export function useCorrected({ run, scale, pictures: graded }: Batch): Corrected {
  const [levels, stored] = [useProject(({ project }) => project.levels), usePictures()];
  const made = useCorrections();
  const pictures = useMemo(() => {
    const [byId, byFile, places] = [
      new Map(stored.map((each) => [each.id, each])),
      latestByFile(made),
      levelIndex(levels),
    ];
    return graded.flatMap((picture): CorrectedPicture | [] => {
      if (run) {
        const own = byId.get(picture.key);
        return own ? { ...picture, given: givenLevel(own, places, run.levelIds) } : [];
      }
      const found = byFile.get(fileKey(picture));
      const level = scale.levels.findIndex(({ label }) => label === found?.label);
      return level < 0 ? picture : { ...picture, given: { level, by: 'person' }, unsaved: !found?.added };
    });
  }, [graded, run, scale, stored, levels, made]);

  function correct(picture: GradedPicture, level: number): void {
    const { label } = scale.levels[level];
    if (!run) return correctFile(picture, label);
    const change = (): ReturnType<typeof correction> =>
      correction(useProject.getState(), picture.key, { id: run.levelIds[level], label });
    edit(`correcting ${picturesText([picture.key])} to ${label}`, change, [picture.key]);
  }
  return { pictures, correct };
}
