/** A project whose runs adapt a model, in place of training a new one. */
import { labelOn, refuse, sameLevel, type Level, type Scale } from '../../ordinal/basics';
import { joinChanges, type Change } from './changes';
import { itemsOf } from './labels';
import { handOver, replaceScale, sameScale } from './levels';
import { withModelFile } from './model-files';
import type { AdaptedModel, Contents, Project } from './records';

/** Past this many pictures, the face backbone has enough to train on. */
const MOST_OFFERED = 300;
/** Someone who has trained already is offered it only while the levels have fewer pictures than this, on average. */
const THIN = 5;
const OLDEST = 120;
/** Marks out of ten are no ages, unless their unit says so. */
const HIGHEST_MARK = 10;

/** The model that the project's next run would adapt. */
export function adaptedBy(project: Project): AdaptedModel | undefined {
  return project.adapts && sameScale(project, project.adapts.scale) ? project.adapts : undefined;
}

/** The level of another scale that a level counts for, by its name or its numbers. */
export function heirOn(scale: Scale, level: Level): number | undefined {
  try {
    return labelOn(scale, { name: '', level: 0 }, { levels: [level] }).level;
  } catch {
    return undefined;
  }
}

/** It refuses a label that the scale cannot hold. A level that is no picture's label may have no heir. */
function heirsOn(scale: Scale, contents: Contents): (level: Level) => number | undefined {
  for (const { name, label } of itemsOf(contents)) if (label) labelOn(scale, { name, ...label }, contents.project);
  return (level) => heirOn(scale, level);
}

/** The project takes the model's scale. No rating changes, so its own labels come back with its own scale. */
export function startAdapting(contents: Contents, model: Omit<AdaptedModel, 'ownScale'>): Change {
  const { project } = contents;
  const { levels, unit } = project;
  const { scale, hash } = model;
  if (unit && scale.unit && !sameLevel(unit, scale.unit))
    refuse(`Your labels are in ${unit}, and the model's in ${scale.unit}. Change them under Edit the scale.`);
  const hasOwn = levels.length > 0 && !sameScale(project, scale);
  const ownScale = adaptedBy(project) ? project.adapts?.ownScale : hasOwn ? { levels, unit } : undefined;
  return joinChanges(replaceScale(project, scale, heirsOn(scale, contents)), {
    project: { adapts: { ...model, ownScale }, modelFiles: withModelFile(project, hash) },
  });
}

export function stopAdapting(contents: Contents): Change {
  const own = adaptedBy(contents.project)?.ownScale;
  const scale = own && { unit: own.unit, levels: handOver(contents.project, own.levels, heirsOn(own, contents)) };
  return { project: { adapts: undefined, ...scale } };
}

/** Whether the labels could be ages, and are too few to train on. If the pictures show faces, the age model suits them. */
export function suitsAgeModel(contents: Contents): boolean {
  const { project, runs } = contents;
  const items = itemsOf(contents);
  if (adaptedBy(project) || items.length > MOST_OFFERED) return false;
  if (runs.length > 0 && items.length >= THIN * project.levels.length) return false;
  const ages = items.flatMap(({ label }) => (label ? (label.value ?? project.levels[label.level].value ?? NaN) : []));
  if (ages.length === 0 || !ages.every((age) => age >= 0 && age <= OLDEST)) return false;
  return project.unit ? sameLevel(project.unit, 'years') : ages.some((age) => age > HIGHEST_MARK);
}
