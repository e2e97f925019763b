/** A batch with people's levels in place of the model's, and the way to give one. */
import { useMemo } from 'react';
import { session, useItems, useProject, useSession } from '@/app/_state/studio';
import { isWanted, verdictOf, type Place, type Rule, type Scale } from '@/lib/ordinal/basics';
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

/** For the grades of one of the project's runs, that is the project's rule as it is now. */
export function useRule({ by }: Batch): Rule | undefined {
  const { name, about } = useProject();
  const run = useSession(({ runs }) => runs.find(({ id }) => by.origin.kind === 'run' && id === by.origin.run.id));
  return useMemo(
    () => (run ? describedModel(by.model, { name, about }, run).model : by.model).savedRule,
    [by, run, name, about],
  );
}

/** A person's level decides. */
function ruled(picture: CorrectedPicture, rule: Rule, scale: Scale): CorrectedPicture {
  const { prediction, objects, given } = picture;
  const isKnown = given?.by === 'person' && !objects;
  const verdict = isKnown ? (isWanted(scale, rule, given.level) ? 'yes' : 'no') : verdictOf(rule, prediction);
  return {
    ...picture,
    prediction: { ...prediction, rule: verdict },
    objects: objects?.map((each) => ({ ...each, rule: verdictOf(rule, each) })),
  };
}

export function useCorrected(batch: Batch): Corrected {
  const { run, scale, asked, pictures: graded } = batch;
  const rule = useRule(batch);
  const project = useProject();
  const items = useItems();
  const pictures = useMemo(() => {
    const byId = new Map(items.map((item) => [item.id, item]));
    const correctionOf = correctionFinder(project, items, scale);
    const corrected = graded.flatMap((picture): CorrectedPicture | [] => {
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
    return rule ? corrected.map((picture) => ruled(picture, rule, scale)) : corrected;
  }, [graded, run, scale, items, project, rule]);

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
