/** Scales that a new project can start with. */
import { range, refuse, RungError, sameLevel, type Level, type Scale } from '../../ordinal/basics';
import type { Change } from './changes';
import { countLabels, itemsOf } from './labels';
import { checkLevelCount, replaceScale } from './levels';
import type { Contents } from './records';

export function numberLevels(from: number, to: number): Level[] {
  if (!Number.isSafeInteger(from) || !Number.isSafeInteger(to) || to <= from)
    throw new RungError('bad-input', 'Give two whole numbers, the lower one first.');
  checkLevelCount(to - from + 1);
  return range(to - from + 1).map((step) => ({ label: String(from + step), value: from + step }));
}

export const STARS: readonly Level[] = numberLevels(1, 5);
export const SEVERITY: readonly Level[] = ['none', 'mild', 'moderate', 'severe'].map((label) => ({ label }));

/** A level that the project has already keeps its pictures. */
export function startScale(contents: Contents, scale: Scale): Change {
  const { project } = contents;
  const heirOf = ({ label }: Level): number => scale.levels.findIndex((level) => sameLevel(label, level.label));
  const counts = countLabels(project, itemsOf(contents));
  const lost = project.levels.find((level, k) => counts[k] > 0 && heirOf(level) < 0);
  const way = 'In “Name the levels”, add levels beside it, or remove it.';
  if (lost) refuse(`Some pictures are labelled “${lost.label}”, which this scale lacks. ${way}`);
  return replaceScale(project, scale, heirOf);
}
