/** An item's label is a function of its ratings and the scale. This is that function. */
import {
  boundsOf,
  combine,
  countLevels,
  isRange,
  levelHolding,
  levelOfValue,
  spansOf,
  valuesOf,
  type Level,
  type Place,
  type Scale,
} from '../../ordinal/basics';
import type { Contents, Item, ProjectLevel, ProjectScale, Rating } from './records';

/** The rater of a label that came with no name. */
export const UNNAMED = '';

/** `value` is there only where it is finer than the level. */
export interface Label extends Place {
  by: 'rater' | 'settlement' | 'ranking';
  rank?: number;
}

/** An item with its ratings placed on the present scale. */
export interface LabelledItem extends Item {
  readonly label?: Label;
  /** What each rater said. */
  readonly votes: readonly (Place & { rater: string })[];
  /** The level of the model's answer that someone accepted, while no person has given a label. */
  readonly guess?: number;
}

/** The number, if it says more than the level does, and the level holds it. */
export function finerNumber(scale: Scale, { level, value }: Place): number | undefined {
  if (value === undefined || boundsOf(scale.levels[level]).every((end) => end === value)) return undefined;
  return !spansOf(scale) || valuesOf(scale, [{ level, value }])[0] === value ? value : undefined;
}

/** For each id that a rating may name: the level that it counts for now, and the numbers that it stood for. */
export function heirsOf({ levels }: ProjectScale): Map<string | undefined, Omit<Level, 'label'> & { level: number }> {
  const replaced = levels.flatMap(({ replaces = [] }, level) => replaces.map((former) => ({ ...former, level })));
  return new Map([...replaced, ...levels.map((each, level) => ({ ...each, level }))].map((each) => [each.id, each]));
}

/** The median of the raters' levels, as for a table's. */
function medianOf(scale: Scale, votes: readonly Place[]): Place {
  const numbered = votes.map(({ level, value }) => ({ level, value: value ?? numberOf(scale.levels[level]) }));
  const [{ level, value }] = combine(numbered, scale);
  return {
    level,
    value: finerNumber(scale, { level, value: value ?? votes.find((vote) => vote.level === level)?.value }),
  };
}

function numberOf({ value, min, max }: Omit<Level, 'label'> = {}): number | undefined {
  return value ?? (min === max ? min : undefined);
}

/** Places ratings on the scale. Where its level has been replaced, one with a number of its own goes by that number. */
export function placerOf(scale: ProjectScale): (rating: { levelId?: string; value?: number }) => Place | undefined {
  const heirs = heirsOf(scale);
  return ({ levelId, value }) => {
    const heir = heirs.get(levelId);
    const moves = value !== undefined && scale.levels[heir?.level ?? -1]?.id !== levelId && spansOf(scale);
    const byNumber = moves ? (heir && !isRange(heir) ? levelHolding : levelOfValue)(scale, value) : undefined;
    const level = byNumber ?? heir?.level;
    return level === undefined
      ? undefined
      : { level, value: finerNumber(scale, { level, value: value ?? numberOf(heir) }) };
  };
}

function makeLabeller(scale: ProjectScale): (item: Item) => LabelledItem {
  const placeOf = placerOf(scale);

  function labelOf(ratings: readonly Rating[], votes: readonly Place[]): Label | undefined {
    const settlement = ratings.find((rating) => rating.by === 'settlement');
    const settled = settlement && placeOf(settlement);
    if (settled) return { ...settled, by: 'settlement' };
    const isTakenAway = settlement !== undefined && settlement.levelId === undefined;
    if (votes.length > 0 && !isTakenAway) return { ...medianOf(scale, votes), by: 'rater' };
    const ranking = ratings.find((rating) => rating.by === 'ranking');
    const ranked = ranking && placeOf(ranking);
    return ranked && { level: ranked.level, by: 'ranking', rank: ranking.rank };
  }

  return (item) => {
    const votes = item.ratings.flatMap((rating) => {
      const place = rating.by === 'rater' && placeOf(rating);
      return place ? { ...place, rater: rating.rater } : [];
    });
    const label = labelOf(item.ratings, votes);
    const guess = isOwnLabel(label) ? undefined : item.ratings.findLast(({ by }) => by === 'model');
    return { ...item, label, votes, guess: guess && placeOf(guess)?.level };
  };
}

/** A function of an object that is never changed, worked out once. */
export function remembered<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}

/** The function that labels items on these levels. An item that has not changed gives the same object. */
export const labellerOf = remembered((levels: ProjectLevel[]) => remembered(makeLabeller({ levels })));

const listerOf = remembered((levels: ProjectLevel[]) =>
  remembered((items: readonly Item[]) => {
    const kept = items.filter(({ removed }) => !removed);
    const boxes = kept.filter(({ region }) => region);
    return (boxes.length > 0 ? boxes : kept).map(labellerOf(levels));
  }),
);

/** The items that get labels, with those: the boxes, or with no box the pictures. The same contents give the same array. */
export function itemsOf({ project, items }: Pick<Contents, 'project' | 'items'>): readonly LabelledItem[] {
  return listerOf(project.levels)(items);
}

/** Whether a person gave it, and not a ranking. */
export function isOwnLabel(label: Label | undefined): boolean {
  return label !== undefined && label.by !== 'ranking';
}

export function isPicked({ ratings }: Item): boolean {
  return ratings.some((rating) => 'picked' in rating && rating.picked);
}

/** The rater's own level. With no name, that is the item's label. */
export function levelBy(rater: string, { label, votes }: LabelledItem): number | undefined {
  if (rater === UNNAMED) return isOwnLabel(label) ? label?.level : undefined;
  return votes.find((vote) => vote.rater === rater)?.level;
}

/** The label's exact number, unless it is only the middle of two raters'. */
export function statedNumber({ label, votes }: LabelledItem): number | undefined {
  return label?.by === 'settlement' || votes.some(({ value }) => value === label?.value) ? label?.value : undefined;
}

/** The name of the one rater whose label it is, or the empty one. */
export function soleRater({ label, votes }: LabelledItem): string {
  return label?.by === 'rater' && votes.length === 1 ? votes[0].rater : UNNAMED;
}

/** `18–64 (33)`. */
export function labelText({ levels }: Scale, { level, value }: Place): string {
  return value === undefined ? levels[level].label : `${levels[level].label} (${value})`;
}

/** How many of the items each level has. */
export function countLabels({ levels }: Scale, items: readonly LabelledItem[]): number[] {
  return countLevels(
    items.flatMap(({ label }) => label?.level ?? []),
    levels.length,
  );
}
