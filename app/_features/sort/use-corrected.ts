/** A batch with people's levels in place of the model's, and the way to give one. */
import { useMemo } from 'react';
import { session, useItems, useProject, useSession } from '@/app/_state/studio';
import { verdictOf, type Place, type Prediction } from '@/lib/ordinal/basics';
import { baseName, correctionFinder, describedModel, givenLevel, rate, type Edit, type Graded } from '@/lib/studio';
import type { Batch, GradedPicture } from './batch';
import { correctFile, fileKey } from './folder-corrections';

export type CorrectedPicture = GradedPicture &
  Graded & { /** Its correction is not in the project. */ unsaved?: boolean };

export interface Corrected {
  pictures: readonly CorrectedPicture[];
  correct: (picture: GradedPicture, place: Place) => void;
  /** How many of the project's pictures came after the grading. */
  ungraded: number;
}

/** The rule is the project's as it is now, if the grades are of one of its runs. */
function useRuled({ by, pictures }: Batch): Batch['pictures'] {
  const { name, about } = useProject();
  const run = useSession(({ runs }) => runs.find(({ id }) => by.origin.kind === 'run' && id === by.origin.run.id));
  return useMemo(() => {
    const rule = run && describedModel(by.model, { name, about }, run).model.savedRule;
    if (!rule) return pictures;
    const ruled = <T extends Prediction>(each: T): T => ({ ...each, rule: verdictOf(rule, each) });
    return pictures.map((each) => ({ ...each, prediction: ruled(each.prediction), objects: each.objects?.map(ruled) }));
  }, [by, pictures, run, name, about]);
}

export function useCorrected(batch: Batch): Corrected {
  const { run, scale, asked } = batch;
  const graded = useRuled(batch);
  const project = useProject();
  const items = useItems();
  const pictures = useMemo(() => {
    const byId = new Map(items.map((item) => [item.id, item]));
    const correctionOf = correctionFinder(project, items, scale);
    return graded.flatMap((picture): CorrectedPicture | [] => {
      if (run) {
        const item = byId.get(picture.key);
        return item
          ? { ...picture, name: item.region ? picture.name : item.name, given: givenLevel(item, project, run) }
          : [];
      }
      const found = correctionOf(fileKey(picture));
      // A level for a whole picture of objects is no label that the project could take.
      const unsaved = found?.unsaved && !picture.objects;
      return found ? { ...picture, given: { level: found.level, by: 'person' }, unsaved } : picture;
    });
  }, [graded, run, scale, items, project]);

  function correct(picture: GradedPicture, { level, value }: Place): void {
    const { label } = scale.levels[level];
    const { key, name } = picture;
    // A correction that is a picture's first label is `picked`: it trains, and counts in no figure.
    const edit: Edit = (contents) =>
      run
        ? rate(contents, [key], { levelId: run.levelIds[level], value, picked: true })
        : correctFile(contents, picture, label);
    session.edit(`correcting ${baseName(name)} to ${label}`, edit, [key]);
  }
  return { pictures, correct, ungraded: asked ? items.filter(({ id }) => !asked.has(id)).length : 0 };
}
