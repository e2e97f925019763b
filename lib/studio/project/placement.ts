/** Where the levels of newly read pictures land on a project's scale. */
import {
  boundsOf,
  isRange,
  mixesUnits,
  positionOf,
  refuse,
  sameLevel,
  type Level,
  type Sample,
  type Scale,
} from '../../ordinal/basics';
import type { Change } from './changes';
import { checkLevelCount, sameLabel } from './levels';
import type { Project, ProjectLevel, Rating } from './types';

type Placed = Pick<Sample, 'level' | 'value' | 'ratings'>;

export interface Placement {
  /** Adds the levels that the project lacks. */
  change: Change;
  addsLevels: boolean;
  /** The labels of the new levels that some sample has. */
  newLabels: string[];
  /** The project's level for a sample of the scale that was read. */
  place(sample: Placed): { levelId: string; value?: number; ratings?: Rating[] };
}

/** Where bands share an end, the number belongs to the upper one. 17.5 lies in `1–17` beside `18–64`. */
function bandOf(levels: readonly ProjectLevel[], [low, high]: readonly number[]): ProjectLevel | undefined {
  const bands = levels.filter(isRange).sort((a, b) => boundsOf(a)[0] - boundsOf(b)[0]);
  return bands.findLast((band, k) => {
    const [start, end] = boundsOf(band);
    return low >= start && (high <= end || (high < end + 1 && bands[k + 1]?.min === end + 1));
  });
}

function named(levels: readonly ProjectLevel[], { label }: Level): ProjectLevel | undefined {
  return (
    levels.find((level) => level.label === label) ??
    levels.find((level) => sameLabel(level.label, label) || sameLevel(level.label, label))
  );
}

function matchOf(levels: readonly ProjectLevel[], level: Level): ProjectLevel | undefined {
  return (
    named(levels, level) ??
    levels.find(({ aliases }) => aliases?.some((alias) => sameLabel(alias, level.label))) ??
    levels.find(({ value }) => value !== undefined && value === level.value) ??
    bandOf(levels, boundsOf(level))
  );
}

/** Numbers go where their size puts them. Words go after the level that they followed, or before the one they led. */
function insert(levels: readonly ProjectLevel[], incoming: readonly ProjectLevel[], level: ProjectLevel): number {
  const starts = levels.map(positionOf);
  const start = positionOf(level);
  if (levels.length > 0 && ![...starts, start].some(Number.isNaN)) {
    const falling = starts[0] > starts[starts.length - 1];
    return starts.filter((other) => (falling ? other > start : other < start)).length;
  }
  const places = incoming.map(({ id }) => levels.findIndex((each) => each.id === id));
  const own = incoming.indexOf(level);
  const before = places.slice(0, own).findLast((place) => place >= 0);
  return before !== undefined ? before + 1 : (places.slice(own).find((place) => place >= 0) ?? levels.length);
}

export function placeScale(
  project: Project,
  parsed: { scale: Scale; samples: readonly Placed[]; orderGuessed: boolean },
): Placement {
  const { scale, samples } = parsed;
  if (project.levels.length > 0 && mixesUnits([`1 ${project.unit}`, `1 ${scale.unit}`]))
    refuse(
      `These labels are in ${scale.unit}, and the project’s are in ${project.unit}. Write them in ${project.unit}.`,
    );
  const incoming = scale.levels.map((level) => matchOf(project.levels, level) ?? { ...level, id: crypto.randomUUID() });
  // Bands that were read differ from the project's own, but each sample's number says where it belongs.
  const foreign = scale.levels.map((level) => isRange(level) && !named(project.levels, level));
  const levelOf = ({ level, value }: Placed): ProjectLevel => {
    if (value === undefined || !foreign[level]) return incoming[level];
    return (
      project.levels.find((each) => each.value === value) ?? bandOf(project.levels, [value, value]) ?? incoming[level]
    );
  };
  const used = new Set(samples.flatMap((sample) => [sample, ...(sample.ratings ?? [])].map(levelOf)));
  const lacking = incoming.filter((level) => !project.levels.includes(level));
  // Unused levels only keep new numbers evenly spaced.
  const fillsIn = !project.levels.some(isRange) && lacking.some((level) => used.has(level));
  const fresh = lacking.filter((level) => fillsIn || used.has(level));
  checkLevelCount(project.levels.length + fresh.length);
  // Words that meet a scale with other words have no known place on it.
  const mixed = project.levels.length > 0 && [...project.levels, ...fresh].map(positionOf).some(Number.isNaN);
  return {
    addsLevels: fresh.length > 0,
    newLabels: fresh.flatMap((level) => (used.has(level) ? level.label : [])),
    change: {
      project: (current) => {
        const levels = [...current.levels];
        for (const level of fresh) levels.splice(insert(levels, incoming, level), 0, level);
        const guessed = fresh.length > 0 && levels.length > 1 && (parsed.orderGuessed || mixed);
        return {
          levels,
          unit: current.unit ?? (fresh.length > 0 ? scale.unit : undefined),
          orderGuessed: current.orderGuessed || guessed,
        };
      },
    },
    place: (sample) => {
      const level = levelOf(sample);
      // A level that was renamed from 2 to 25 still takes the label 2, which then means 25.
      const written = scale.levels[sample.level].value;
      const renumbered = level.value !== undefined && written !== undefined && written !== level.value;
      const value = renumbered ? undefined : (sample.value ?? written);
      // Of a rater's several ratings, the last counts.
      const byRater = new Map(sample.ratings?.map((rating) => [rating.rater, levelOf(rating).id]));
      const ratings = [...byRater].map(([rater, levelId]) => ({ rater, levelId }));
      return {
        levelId: level.id,
        value: value === level.value ? undefined : value,
        ...(ratings.length > 0 && { ratings }),
      };
    },
  };
}
