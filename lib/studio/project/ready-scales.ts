/** Scales that a new project can start with. */
import { range, RungError, type Level } from '../../ordinal/basics';
import type { Change } from './changes';
import { checkLevelCount, sameLabel } from './levels';
import type { Contents } from './types';

export function numberLevels(from: number, to: number): Level[] {
  if (!Number.isSafeInteger(from) || !Number.isSafeInteger(to) || to <= from)
    throw new RungError('bad-input', 'Give two whole numbers, the lower one first.');
  checkLevelCount(to - from + 1);
  return range(to - from + 1).map((step) => ({ label: String(from + step), value: from + step }));
}

export const STARS: readonly Level[] = numberLevels(1, 5);
export const SEVERITY: readonly Level[] = ['none', 'mild', 'moderate', 'severe'].map((label) => ({ label }));

/** A level that the project has already keeps its pictures. */
export function startScale({ project, pictures }: Contents, levels: readonly Level[], unit?: string): Change {
  const made = levels.map((level) => {
    const known = project.levels.find(({ label }) => sameLabel(label, level.label));
    return { ...level, id: known?.id ?? crypto.randomUUID() };
  });
  const isInUse = (id: string): boolean => pictures.some(({ levelId, removed }) => levelId === id && !removed);
  const lost = project.levels.find(({ id }) => isInUse(id) && !made.some((level) => level.id === id));
  if (lost) {
    const way = 'In “Name the levels”, add levels beside it, or remove it.';
    throw new RungError('bad-input', `Some pictures are labelled “${lost.label}”, which this scale lacks. ${way}`);
  }
  return { project: () => ({ levels: made, unit, orderGuessed: false }) };
}
