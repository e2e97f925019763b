/** Where the levels of newly read files land on a project's scale. */
import {
  boundsOf,
  isRange,
  levelHolding,
  mixesUnits,
  positionOf,
  refuse,
  sameLevel,
  type Level,
  type Place,
  type Scale,
} from '../../ordinal/basics';
import type { Change } from './changes';
import { checkLevelCount, withIds } from './levels';
import type { Given } from './ratings';
import type { Project, ProjectLevel, ProjectScale } from './records';

export interface Placement {
  /** The project's levels, with all that the files might add. */
  scale: ProjectScale;
  /** The project's level for a level of the files. */
  place(said: Place): Given & { levelId: string };
  /** Adds those of the new levels that are `used`. */
  finish(used: ReadonlySet<string | undefined>): { change: Change; newLabels: string[] };
}

/** The level that has this name, or had it before it was renamed or merged. */
export function levelNamed(levels: readonly ProjectLevel[], { label }: Level): ProjectLevel | undefined {
  return (
    levels.find((level) => level.label === label) ??
    levels.find((level) => sameLevel(level.label, label)) ??
    levels.find(({ aliases }) => aliases?.some((alias) => sameLevel(alias, label)))
  );
}

/** The level that holds all of a number or a range. */
function holding(project: Project, [low, high]: readonly number[]): ProjectLevel | undefined {
  const level = levelHolding(project, low);
  if (level === undefined) return undefined;
  return high <= boundsOf(project.levels[level])[1] || levelHolding(project, high) === level
    ? project.levels[level]
    : undefined;
}

/** Numbers go where their size puts them. Words go after the level that they followed, or before the one they led. */
function withLevel(levels: ProjectLevel[], level: ProjectLevel, incoming: readonly ProjectLevel[]): ProjectLevel[] {
  const starts = levels.map(positionOf);
  const start = positionOf(level);
  if (levels.length > 0 && ![...starts, start].some(Number.isNaN)) {
    const falling = starts[0] > starts[starts.length - 1];
    return levels.toSpliced(starts.filter((other) => (falling ? other > start : other < start)).length, 0, level);
  }
  const places = incoming.map((each) => levels.indexOf(each));
  const own = incoming.indexOf(level);
  const before = places.slice(0, own).findLast((place) => place >= 0);
  const after = places.slice(own).find((place) => place >= 0) ?? levels.length;
  return levels.toSpliced(before === undefined ? after : before + 1, 0, level);
}

export function placeScale(project: Project, scale: Scale, orderIsGuess: boolean): Placement {
  const { unit } = project;
  if (project.levels.length > 0 && mixesUnits([`1 ${unit}`, `1 ${scale.unit}`]))
    refuse(`These labels are in ${scale.unit}, and the project’s are in ${unit}. Write them in ${unit}.`);
  const byName = scale.levels.map((level) => levelNamed(project.levels, level));
  const incoming = withIds(project, scale.levels).map(
    (level, k) => byName[k] ?? holding(project, boundsOf(level)) ?? level,
  );
  const lacking = incoming.filter((level) => !project.levels.includes(level));
  const withAll = (fresh: readonly ProjectLevel[]): ProjectLevel[] =>
    fresh.reduce((levels, level) => withLevel(levels, level, incoming), project.levels);

  function place({ level, value }: Place): Given & { levelId: string } {
    const written = scale.levels[level];
    // Bands that were read differ from the project's own, but each picture's number says where it belongs.
    const byNumber = value !== undefined && isRange(written) && !byName[level] && holding(project, [value, value]);
    const own = byNumber || incoming[level];
    // A level that was renamed from 2 to 25 still takes the label 2, which then means 25.
    const isRenumbered = own.value !== undefined && written.value !== undefined && written.value !== own.value;
    const number = isRenumbered ? undefined : (value ?? written.value);
    return { levelId: own.id, value: number === own.value ? undefined : number };
  }

  function finish(used: ReadonlySet<string | undefined>): ReturnType<Placement['finish']> {
    const needed = lacking.filter(({ id }) => used.has(id));
    if (needed.length === 0) return { change: {}, newLabels: [] };
    // Numbers that no picture has yet keep the scale evenly spaced.
    const isNumeric = [...project.levels, ...lacking].every((level) => !Number.isNaN(positionOf(level)));
    const levels = withAll(isNumeric && !project.levels.some(isRange) ? lacking : needed);
    checkLevelCount(levels.length);
    // Words have a known place only if the files have all of the project's too, and in its order.
    const places = project.levels.map((level) => incoming.indexOf(level));
    const isKnown = isNumeric || places.every((at, k) => at > (places[k - 1] ?? -1));
    const orderGuessed = project.orderGuessed || (levels.length > 1 && (orderIsGuess || !isKnown));
    return {
      change: { project: { levels, unit: unit ?? scale.unit, orderGuessed } },
      newLabels: needed.map(({ label }) => label),
    };
  }

  return { scale: lacking.length > 0 ? { levels: withAll(lacking), unit } : project, place, finish };
}
