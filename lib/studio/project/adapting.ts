/** A project whose runs adapt a model, in place of training a new one. */
import { labelOn, refuse, RungError, spansOf, valuesOf, type Scale } from '../../ordinal/basics';
import type { Change } from './changes';
import { adaptedBy, levelIndex, numbersOf, sameLabel, sameScale, scaleOf } from './levels';
import { withLevelsMoved } from './ratings';
import type { Contents, FormerScale, ProjectLevel, ProjectPicture, Run } from './types';

/** Past this many pictures, the face backbone has enough to train on. */
const MOST_OFFERED = 300;
/** Someone who has trained already is offered it only while the levels have fewer pictures than this, on average. */
const THIN = 5;
const OLDEST = 120;
/** Marks out of ten are no ages, unless their unit says so. */
const HIGHEST_MARK = 10;

/** Moves the project to a model's scale. Pictures keep their numbers. It refuses a label that the scale cannot hold. */
export function takeScale(contents: Contents, { levels, unit }: Scale): Change {
  const { project } = contents;
  if (project.unit && unit && !sameLabel(project.unit, unit)) {
    refuse(`Your labels are in ${project.unit}, and the model's in ${unit}. Change them under Edit the scale.`);
  }
  const withIds = levels.map((level) => ({
    ...level,
    id: project.levels.find(({ label }) => label === level.label)?.id ?? crypto.randomUUID(),
  }));
  return moveToScale(contents, { levels: withIds, unit });
}

/** What to keep before the project takes a model's scale, so that it can go back. */
export function formerScaleOf({ project, pictures }: Contents, taken: Scale): FormerScale | undefined {
  if (adaptedBy(project)) return project.adapts?.former;
  if (project.levels.length === 0 || sameScale(project, taken)) return undefined;
  const places = levelIndex(project.levels);
  const labels = pictures.flatMap(({ id, levelId }) =>
    levelId && places.has(levelId) ? { pictureId: id, levelId } : [],
  );
  return { levels: project.levels, unit: project.unit, labels };
}

/** A picture gets its former label back, unless it was labelled since. Then its number decides. */
export function takeFormerScale(contents: Contents, former: FormerScale): Change {
  const [now, then] = [levelIndex(contents.project.levels), levelIndex(former.levels)];
  const labels = new Map(former.labels.map(({ pictureId, levelId }) => [pictureId, levelId]));
  const change = moveToScale(contents, former);
  const edits = new Map(change.pictures);
  for (const { id, name, levelId, value, removed } of contents.pictures) {
    const level = then.get(labels.get(id));
    if (level === undefined || removed) continue;
    const holdsValue = value === undefined || !spansOf(former) || valuesOf(former, [{ level, value }])[0] === value;
    if (!holdsValue || labelOn(contents.project, { name, level, value }, former).level !== now.get(levelId)) continue;
    edits.set(id, { ...edits.get(id), levelId: labels.get(id), value });
  }
  return { ...change, pictures: edits };
}

function moveToScale(contents: Contents, scale: { levels: ProjectLevel[]; unit?: string }): Change {
  const { project, pictures } = contents;
  const { levels } = scale;
  const [from, places] = [scaleOf(project), levelIndex(project.levels)];
  const labelled = pictures.filter(({ levelId, removed }) => !removed && places.has(levelId));
  const values = numbersOf(project, labelled);
  const edits = labelled.map(({ id, name, levelId }, i) => {
    const { level } = labelOn(scale, { name, level: places.get(levelId), value: values[i] }, from);
    return [id, { levelId: levels[level].id, value: values[i] }] as const;
  });
  const moved = (id: string): string => {
    try {
      return levels[labelOn(scale, { name: id, level: places.get(id) }, from).level].id;
    } catch (error) {
      // A rating on a level that the model lacks lapses, as when that level is removed.
      if (error instanceof RungError) return id;
      throw error;
    }
  };
  const change = { project: () => ({ levels, unit: scale.unit, orderGuessed: false }), pictures: new Map(edits) };
  return withLevelsMoved(contents, change, moved);
}

/** Whether the labels could be ages, and are too few to train on. If the pictures show faces, the age model suits them. */
export function suitsAgeModel({ project, pictures }: Contents, runs: readonly Run[]): boolean {
  if (adaptedBy(project) || pictures.length > MOST_OFFERED) return false;
  if (runs.length > 0 && pictures.length >= THIN * project.levels.length) return false;
  const places = levelIndex(project.levels);
  const isLabelled = ({ levelId }: ProjectPicture): boolean => places.has(levelId);
  const ages = numbersOf(project, pictures.filter(isLabelled)).map((age) => age ?? NaN);
  if (ages.length === 0 || !ages.every((age) => age >= 0 && age <= OLDEST)) return false;
  return project.unit ? sameLabel(project.unit, 'years') : ages.some((age) => age > HIGHEST_MARK);
}
