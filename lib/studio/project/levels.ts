/** Edits of a project's scale. */
import {
  boundsOf,
  countLevels,
  LIMITS,
  parseLevel,
  RungError,
  spansOf,
  sum,
  valuesOf,
  type Level,
  type Scale,
} from '../../ordinal/basics';
import { setOnPictures, type Change } from './changes';
import { withLevelsMoved } from './ratings';
import type { AdaptedModel, Contents, Project, ProjectLevel, ProjectPicture } from './types';

export function scaleOf({ levels, unit }: Project): Scale {
  return { levels: levels.map(({ id, aliases, ...level }) => level), ...(unit ? { unit } : {}) };
}

export function sameScale(a: Scale, b: Scale): boolean {
  const fields = ['label', 'value', 'min', 'max'] as const;
  return (
    (a.unit || undefined) === (b.unit || undefined) &&
    a.levels.length === b.levels.length &&
    a.levels.every((level, k) => fields.every((field) => level[field] === b.levels[k][field]))
  );
}

/** The model that the project's next run would adapt. */
export function adaptedBy(project: Project): AdaptedModel | undefined {
  return project.adapts && sameScale(project, project.adapts.scale) ? project.adapts : undefined;
}

/** Each level's place on the scale, by its id. An unlabelled picture finds none. */
export function levelIndex(levels: readonly ProjectLevel[]): ReadonlyMap<string | undefined, number> {
  return new Map(levels.map(({ id }, index) => [id, index]));
}

/** How many of the pictures each level has. */
export function countPictures(levels: readonly ProjectLevel[], pictures: readonly ProjectPicture[]): number[] {
  const places = levelIndex(levels);
  return countLevels(
    pictures.flatMap(({ levelId }) => places.get(levelId) ?? []),
    levels.length,
  );
}

/** The standard deviation of the labels, in levels, given how many pictures each level has. */
export function spreadOf(counts: readonly number[]): number {
  const mean = (of: (level: number) => number): number =>
    sum(counts.map((count, level) => count * of(level))) / (sum(counts) || 1);
  const centre = mean((level) => level);
  return Math.sqrt(mean((level) => (level - centre) ** 2));
}

/** Each labelled picture's own number, or else its level's. Its own is set aside while its label does not hold it. */
export function numbersOf(
  project: Project,
  pictures: readonly Pick<ProjectPicture, 'levelId' | 'value'>[],
): (number | undefined)[] {
  const places = levelIndex(project.levels);
  const samples = pictures.map(({ levelId, value }) => ({ level: places.get(levelId) ?? 0, value }));
  if (spansOf(project)) return valuesOf(project, samples);
  return samples.map(({ level, value }) => value ?? project.levels[level]?.value);
}

/** What is wrong with the levels' numbers, if all have some. */
export function numbersProblem(project: Project): string | undefined {
  const bounds = project.levels.map(boundsOf);
  const reversed = project.levels.find((_, k) => bounds[k][0] > bounds[k][1]);
  if (reversed) return `“${reversed.label}” ends before it starts. Correct its numbers.`;
  if (bounds.length < 2 || bounds.flat().some(Number.isNaN)) return undefined;
  const starts = bounds.map(([start]) => start);
  const signs = starts.slice(1).map((start, k) => Math.sign(start - starts[k]));
  const at = signs.findIndex((sign) => sign === 0 || sign !== signs[0]);
  if (at < 0) return undefined;
  const shown = starts.slice(Math.max(0, at - 1), at + 2).filter(Number.isFinite);
  return `The levels’ numbers must all rise or all fall, but they go ${shown.join(', ')}. Correct them or reorder the levels. Until then, answers come as labels only.`;
}

export function sameLabel(a: string, b: string): boolean {
  return a.normalize().trim().toLowerCase() === b.normalize().trim().toLowerCase();
}

export function checkLevelCount(count: number): void {
  if (count > LIMITS.levels) {
    throw new RungError('limit', `That makes ${count} levels, and the limit is ${LIMITS.levels}. Merge some first.`);
  }
}

function checkLabel(others: readonly ProjectLevel[], label: string): void {
  if (label === '') throw new RungError('bad-input', 'A level needs a name.');
  if (others.some((level) => sameLabel(level.label, label))) {
    throw new RungError('bad-input', `There is a level “${label}” already. Choose another name, or merge the two.`);
  }
}

function editLevel(id: string, edit: (level: ProjectLevel) => ProjectLevel): Change {
  return { project: ({ levels }) => ({ levels: levels.map((level) => (level.id === id ? edit(level) : level)) }) };
}

function picturesOf({ pictures }: Contents, levelId: string): number[] {
  return pictures.filter((picture) => picture.levelId === levelId).map(({ id }) => id);
}

/** A name that is a number or a range stands for it. A word says nothing of numbers. */
function numbersNamed(label: string): Omit<Level, 'label'> {
  const { value, min, max } = parseLevel(label);
  return (value ?? min ?? max) === undefined ? {} : { value, min, max };
}

/** Adds a level at the top of the scale. */
export function addLevel(project: Project, name: string): Change {
  const label = name.trim();
  checkLabel(project.levels, label);
  checkLevelCount(project.levels.length + 1);
  const level = { id: crypto.randomUUID(), label, ...numbersNamed(label) };
  return { project: ({ levels }) => ({ levels: [...levels, level] }) };
}

/** A level that is renamed to another number stands for it, and so its pictures lose the numbers of their own. */
export function renameLevel(contents: Contents, id: string, name: string): Change {
  const label = name.trim();
  const { levels } = contents.project;
  checkLabel(
    levels.filter((level) => level.id !== id),
    label,
  );
  const numbers = numbersNamed(label);
  const former = levels.find((level) => level.id === id)?.value;
  const renumbered = numbers.value !== undefined && former !== undefined && numbers.value !== former;
  return {
    ...editLevel(id, (level) => ({
      ...level,
      ...numbers,
      label,
      aliases: [...new Set(level.aliases).add(level.label)],
    })),
    ...(renumbered && setOnPictures(picturesOf(contents, id), { value: undefined })),
  };
}

export function setLevelNumbers({ id, label }: ProjectLevel, numbers: Omit<Level, 'label'>): Change {
  const named = numbersNamed(label);
  const fields = Object.keys(numbers) as (keyof typeof numbers)[];
  if (fields.some((field) => named[field] !== undefined && named[field] !== numbers[field])) {
    throw new RungError('bad-input', `The level “${label}” has the numbers of its name. Rename it to change them.`);
  }
  return editLevel(id, (level) => ({ ...level, ...numbers }));
}

/** Puts a level at the given place. */
export function moveLevel(id: string, place: number): Change {
  return {
    project: ({ levels }) => {
      const level = levels.find((each) => each.id === id);
      return level ? { levels: levels.filter((each) => each !== level).toSpliced(place, 0, level) } : {};
    },
  };
}

export function reverseLevels(): Change {
  return { project: ({ levels }) => ({ levels: levels.toReversed() }) };
}

/** Its pictures stay, unlabelled. */
export function removeLevel(contents: Contents, id: string): Change {
  return {
    ...setOnPictures(picturesOf(contents, id), { levelId: undefined, value: undefined }),
    project: ({ levels }) => ({ levels: levels.filter((level) => level.id !== id) }),
  };
}

/** The numbers of two levels as one: the range that covers both, open where either is. Words have none. */
function joinNumbers(a: Level, b: Level): Omit<Level, 'label'> {
  if ([a, b].some(({ value, min, max }) => (value ?? min ?? max) === undefined)) return {};
  const min = Math.min(a.min ?? a.value ?? -Infinity, b.min ?? b.value ?? -Infinity);
  const max = Math.max(a.max ?? a.value ?? Infinity, b.max ?? b.value ?? Infinity);
  return { ...(Number.isFinite(min) && { min }), ...(Number.isFinite(max) && { max }) };
}

/** Merges the level at `place` with the one after it. Pictures keep the number that their level stood for. */
export function mergeLevels(contents: Contents, place: number): Change {
  const { project, pictures } = contents;
  const [first, second] = project.levels.slice(place, place + 2);
  const merged: ProjectLevel = {
    id: first.id,
    label: `${first.label} / ${second.label}`,
    aliases: [first, second].flatMap(({ label, aliases = [] }) => [label, ...aliases]),
    ...joinNumbers(first, second),
  };
  const members = pictures.filter(({ levelId }) => levelId === first.id || levelId === second.id);
  const numbers = numbersOf(project, members);
  const change: Change = {
    project: ({ levels }) => ({
      levels: levels.filter(({ id }) => id !== second.id).map((level) => (level.id === first.id ? merged : level)),
    }),
    pictures: new Map(members.map(({ id, value }, i) => [id, { levelId: first.id, value: numbers[i] ?? value }])),
  };
  return withLevelsMoved(contents, change, (id) => (id === second.id ? first.id : id));
}
