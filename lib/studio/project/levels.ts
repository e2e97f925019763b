/** Edits of a project's scale. */
import {
  boundsOf,
  distinct,
  groupBy,
  LIMITS,
  parseLevel,
  refuse,
  RungError,
  sameLevel,
  sum,
  type Level,
  type Scale,
} from '../../ordinal/basics';
import type { Change } from './changes';
import { heirsOf, placerOf } from './labels';
import { editRatings, levelWithId } from './ratings';
import type { Contents, Project, ProjectLevel, ProjectScale } from './records';

export function scaleOf({ levels, unit }: ProjectScale): Scale {
  return { levels: levels.map(({ id, aliases, replaces, ...level }) => level), ...(unit ? { unit } : {}) };
}

function isSameLevel(a: Level, b: Level): boolean {
  return (['label', 'value', 'min', 'max'] as const).every((field) => a[field] === b[field]);
}

export function sameScale(a: Scale, b: Scale): boolean {
  return (
    (a.unit || undefined) === (b.unit || undefined) &&
    a.levels.length === b.levels.length &&
    a.levels.every((level, k) => isSameLevel(level, b.levels[k]))
  );
}

/** The standard deviation of the labels, in levels, given how many pictures each level has. */
export function spreadOf(counts: readonly number[]): number {
  const mean = (of: (level: number) => number): number =>
    sum(counts.map((count, level) => count * of(level))) / (sum(counts) || 1);
  const centre = mean((level) => level);
  return Math.sqrt(mean((level) => (level - centre) ** 2));
}

/** What is wrong with the levels' numbers, if all have some. */
export function numbersProblem({ levels }: Scale): string | undefined {
  const bounds = levels.map(boundsOf);
  const reversed = levels.find((_, k) => bounds[k][0] > bounds[k][1]);
  if (reversed) return `“${reversed.label}” ends before it starts. Correct its numbers.`;
  if (bounds.length < 2 || bounds.flat().some(Number.isNaN)) return undefined;
  // `<5%` comes after `0%`, though it has no start of its own.
  const starts = bounds.map(([start, end], k) =>
    start === -Infinity && k > 0 && k < bounds.length - 1 ? (bounds[k - 1][1] + end) / 2 : start,
  );
  const signs = starts.slice(1).map((start, k) => Math.sign(start - starts[k]));
  const at = signs.findIndex((sign) => sign === 0 || sign !== signs[0]);
  if (at < 0) return undefined;
  const shown = starts.slice(Math.max(0, at - 1), at + 2).filter(Number.isFinite);
  return `The levels’ numbers must all rise or all fall, but they go ${shown.join(', ')}. Correct them or reorder the levels. Until then, answers come as labels only.`;
}

export function checkLevelCount(count: number): void {
  if (count > LIMITS.levels) {
    throw new RungError('limit', `That makes ${count} levels, and the limit is ${LIMITS.levels}. Merge some first.`);
  }
}

/** Ids come from the labels, so that an edit gives the same ones each time that it is worked out, and in every tab. */
export function withIds(project: Project, levels: readonly Level[]): ProjectLevel[] {
  const taken = new Set([project, project.adapts?.ownScale ?? project].flatMap((scale) => [...heirsOf(scale).keys()]));
  return levels.map((level) => {
    let turn = 1;
    while (taken.has(`${turn}:${level.label}`)) turn++;
    return { ...level, id: `${turn}:${level.label}` };
  });
}

function numbersOf({ id, value, min, max }: Omit<ProjectLevel, 'label'>): Omit<ProjectLevel, 'label'> {
  return {
    id,
    ...(value !== undefined && { value }),
    ...(min !== undefined && { min }),
    ...(max !== undefined && { max }),
  };
}

/** The project's levels give way to these. `heirOf` says which of them an earlier one's ratings count for. */
export function handOver(
  project: Project,
  levels: readonly ProjectLevel[],
  heirOf: (level: Level) => number | undefined,
): ProjectLevel[] {
  const kept = heirsOf({ levels: [...levels] });
  const replaced = project.levels.flatMap((level) => {
    const heir = heirOf(level);
    const earlier = (level.replaces ?? []).map((former) => {
      const hasNumber = !Number.isNaN(boundsOf({ ...former, label: '' })[0]);
      return { former, heir: (hasNumber ? heirOf({ ...former, label: '' }) : undefined) ?? heir };
    });
    return [{ former: numbersOf(level), heir }, ...earlier].filter(({ former }) => !kept.has(former.id));
  });
  const byHeir = groupBy(replaced, ({ heir }) => heir);
  return levels.map((level, k) => {
    const replaces = [...(level.replaces ?? []), ...(byHeir.get(k) ?? []).map(({ former }) => former)];
    return replaces.length > 0 ? { ...level, replaces } : level;
  });
}

/** A new scale for the project. A level that it has already keeps its id. */
export function replaceScale(
  project: Project,
  { levels, unit }: Scale,
  heirOf: (level: Level) => number | undefined,
): Change {
  const made = withIds(project, levels).map((level) => {
    const same = project.levels.find((each) => isSameLevel(each, level));
    return same ? { ...level, id: same.id, aliases: same.aliases } : level;
  });
  return { project: { levels: handOver(project, made, heirOf), unit, orderGuessed: false } };
}

function checkLabel(others: readonly Level[], label: string): void {
  if (label === '') refuse('A level needs a name.');
  if (others.some((level) => sameLevel(level.label, label)))
    refuse(`There is a level “${label}” already. Choose another name, or merge the two.`);
}

/** A name that is a number or a range stands for it. A word says nothing of numbers. */
function numbersNamed(label: string): Omit<Level, 'label'> {
  const { value, min, max } = parseLevel(label);
  return (value ?? min ?? max) === undefined ? {} : { value, min, max };
}

/** Adds a level at the top of the scale. */
export function addLevel({ project }: Contents, name: string): Change {
  const label = name.trim();
  checkLabel(project.levels, label);
  checkLevelCount(project.levels.length + 1);
  return { project: { levels: [...project.levels, ...withIds(project, [{ label, ...numbersNamed(label) }])] } };
}

export function renameLevel({ project }: Contents, id: string, name: string): Change {
  const label = name.trim();
  const place = levelWithId(project, id);
  const level = project.levels[place];
  checkLabel(project.levels.toSpliced(place, 1), label);
  const aliases = distinct([...(level.aliases ?? []), level.label]);
  return { project: { levels: project.levels.with(place, { ...level, ...numbersNamed(label), label, aliases }) } };
}

export function setLevelNumbers({ project }: Contents, id: string, numbers: Omit<Level, 'label'>): Change {
  const place = levelWithId(project, id);
  const level = project.levels[place];
  const named = numbersNamed(level.label);
  const fields = Object.keys(numbers) as (keyof typeof numbers)[];
  if (fields.some((field) => named[field] !== undefined && named[field] !== numbers[field]))
    refuse(`The level “${level.label}” has the numbers of its name. Rename it to change them.`);
  return { project: { levels: project.levels.with(place, { ...level, ...numbers }) } };
}

/** Puts a level at the given place. */
export function moveLevel({ project }: Contents, id: string, place: number): Change {
  const from = levelWithId(project, id);
  return { project: { levels: project.levels.toSpliced(from, 1).toSpliced(place, 0, project.levels[from]) } };
}

export function reverseLevels({ project }: Contents): Change {
  return { project: { levels: project.levels.toReversed() } };
}

/** The ratings that count for it go too. Its pictures stay. */
export function removeLevel({ project, items }: Contents, id: string): Change {
  const place = levelWithId(project, id);
  const placeOf = placerOf(project);
  const change = editRatings(items, ({ ratings }) => {
    const kept = ratings.filter((rating) => placeOf(rating)?.level !== place);
    return kept.length < ratings.length && kept;
  });
  return { ...change, project: { levels: project.levels.toSpliced(place, 1) } };
}

/** The numbers of two levels as one: the range that covers both, open where either is. Words have none. */
function joinNumbers(a: Level, b: Level): Omit<Level, 'label'> {
  const bounds = [a, b].flatMap(boundsOf);
  const min = Math.min(...bounds);
  const max = Math.max(...bounds);
  return { ...(Number.isFinite(min) && { min }), ...(Number.isFinite(max) && { max }) };
}

/** Two neighbours become one. Pictures keep the number that their level stood for. */
export function mergeLevels({ project }: Contents, ids: readonly [string, string]): Change {
  const [place, next] = ids.map((id) => levelWithId(project, id)).sort((a, b) => a - b);
  if (next !== place + 1) refuse('Those levels are no longer neighbours.');
  const pair = project.levels.slice(place, place + 2);
  const [level] = withIds(project, [
    { label: `${pair[0].label} / ${pair[1].label}`, ...joinNumbers(pair[0], pair[1]) },
  ]);
  const aliases = pair.flatMap(({ label, aliases = [] }) => [label, ...aliases]);
  const replaces = pair.flatMap((each) => [numbersOf(each), ...(each.replaces ?? [])]);
  return { project: { levels: project.levels.toSpliced(place, 2, { ...level, aliases, replaces }) } };
}
