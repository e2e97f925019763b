/** Giving ratings. */
import { refuse, spansOf, valuesOf } from '../../ordinal/basics';
import type { Change, ItemFields } from './changes';
import { heirsOf, isOwnLabel, isPicked, itemsOf, statedNumber, UNNAMED, type LabelledItem } from './labels';
import type { Contents, Item, ProjectScale, Rating } from './records';

/** A level of the project, by its id, and perhaps an exact number. No level takes the label away. */
export interface Given {
  levelId?: string;
  value?: number;
  /** It counts only if this is the item's first label. */
  picked?: boolean;
}

/** The level that the id counts for now. Another tab may have merged or removed it. */
export function levelWithId(scale: ProjectScale, id: string): number {
  const live = scale.levels.findIndex((level) => level.id === id);
  return live >= 0 ? live : (heirsOf(scale).get(id)?.level ?? refuse('That level is no longer on the scale.'));
}

function withoutGaps<T extends object>(fields: T): T {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;
}

export function unusedValueOf({ ratings }: Item): number | undefined {
  return ratings.flatMap((rating) => ('unusedValue' in rating ? (rating.unusedValue ?? []) : [])).at(0);
}

/** What a label by hand does to an item's number: it stays if the new level holds it, and is set aside if not. */
function numberKept(
  scale: ProjectScale,
  item: LabelledItem,
  levelId?: string,
): { value?: number; unusedValue?: number } {
  const value = statedNumber(item) ?? unusedValueOf(item);
  if (value === undefined) return {};
  const level = levelId === undefined ? undefined : levelWithId(scale, levelId);
  const holds = level !== undefined && (!spansOf(scale) || valuesOf(scale, [{ level, value }])[0] === value);
  return holds ? { value } : { unusedValue: value };
}

/** The item's ratings once a rater has said this. With no name, it is a label by hand, which settles the raters' own. */
export function ratedBy(rater: string, scale: ProjectScale, item: LabelledItem, given: Given): Rating[] {
  const { levelId, value } = given;
  const picked = (isOwnLabel(item.label) ? isPicked(item) : given.picked) || undefined;
  if (rater !== UNNAMED && levelId !== undefined) return withVote(item.ratings, rater, { levelId, value, picked });
  const said = withoutGaps({ picked, ...(value === undefined ? numberKept(scale, item, levelId) : { value }) });
  const hasRaters = item.votes.some((vote) => vote.rater !== UNNAMED);
  const kept = hasRaters ? item.ratings.filter(({ by }) => by === 'rater') : [];
  if (!hasRaters && levelId !== undefined) return [{ by: 'rater', rater: UNNAMED, levelId, ...said }];
  return hasRaters || said.unusedValue !== undefined
    ? [...kept, withoutGaps({ by: 'settlement', levelId, ...said })]
    : [];
}

/** It takes the place of that rater's earlier rating or guess, of a ranking's label, and of "no label". */
export function withVote(ratings: readonly Rating[], rater: string, given: Given & { levelId: string }): Rating[] {
  const stays = (rating: Rating): boolean =>
    rating.by === 'settlement' ? rating.levelId !== undefined : rating.by !== 'ranking' && rating.rater !== rater;
  return [...ratings.filter(stays), withoutGaps({ by: 'rater', rater, ...given })];
}

/** Sets the ratings of each item for which `edit` gives some. */
export function editRatings<T extends Item>(items: readonly T[], edit: (item: T) => Rating[] | false): Change {
  const fields = new Map<number, ItemFields>();
  for (const item of items) {
    const ratings = edit(item);
    if (ratings) fields.set(item.id, { ratings });
  }
  return { items: fields };
}

export function rate(contents: Contents, ids: readonly number[], given: Given, rater: string = UNNAMED): Change {
  if (given.levelId !== undefined) levelWithId(contents.project, given.levelId);
  const chosen = new Set(ids);
  return editRatings(itemsOf(contents), (item) => chosen.has(item.id) && ratedBy(rater, contents.project, item, given));
}

export function acceptGuess(contents: Contents, id: number, levelId: string, rater: string): Change {
  const isEarlier = (rating: Rating): boolean => rating.by === 'model' && rating.rater === rater;
  return editRatings(
    itemsOf(contents),
    (item) => item.id === id && [...item.ratings.filter((each) => !isEarlier(each)), { by: 'model', rater, levelId }],
  );
}

/** Gives the ratings with no name to a rater, except where that rater has one already. */
export function claimRatings(contents: Contents, rater: string): Change {
  return editRatings(itemsOf(contents), ({ ratings, votes }) => {
    const has = (name: string): boolean => votes.some((vote) => vote.rater === name);
    const claimed = (rating: Rating): Rating =>
      rating.by === 'rater' && rating.rater === UNNAMED ? { ...rating, rater } : rating;
    return has(UNNAMED) && !has(rater) && ratings.map(claimed);
  });
}
