/** Who gave a picture which level: raters, a ranking or the model. Only people's levels are a picture's own label. */
import type { Change, PictureFields } from './changes';
import type { Contents, ProjectPicture, Rating } from './types';

/** Each level's place on the scale, by its id. */
export type Places = ReadonlyMap<string | undefined, number>;

/** The rater of a label that came with no name. */
export const UNNAMED = '';

export function hasOwnLabel({ levelId, rankedAs }: ProjectPicture, places: Places): boolean {
  return places.has(levelId) && levelId !== rankedAs;
}

/** The model's answer that someone accepted, while the picture has no label of its own. */
export function acceptedGuess(picture: ProjectPicture, places: Places): string | undefined {
  return places.has(picture.guessId) && !hasOwnLabel(picture, places) ? picture.guessId : undefined;
}

export function ratingsOf(picture: ProjectPicture, places: Places): Rating[] {
  const { levelId = '', ratings = [] } = picture;
  const valid = ratings.filter((rating) => places.has(rating.levelId));
  return valid.length === 0 && hasOwnLabel(picture, places) ? [{ rater: UNNAMED, levelId }] : valid;
}

/** The rater's own level. With no name, that is the picture's label. */
export function ratingBy(rater: string, picture: ProjectPicture, places: Places): string | undefined {
  if (rater === UNNAMED) return hasOwnLabel(picture, places) ? picture.levelId : undefined;
  return ratingsOf(picture, places).find((rating) => rating.rater === rater)?.levelId;
}

/** The places of the two middle ratings, which are the same one in an odd number. */
function middleOf(ratings: readonly Rating[], places: Places): [number, number] {
  const sorted = ratings.map(({ levelId }) => places.get(levelId) ?? NaN).sort((a, b) => a - b);
  return [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
}

/** Between two levels the higher counts, as for a table's ratings. */
function medianOf(ratings: readonly Rating[], places: Places): string | undefined {
  const [low, high] = middleOf(ratings, places);
  return [...places].find(([, place]) => place === Math.ceil((low + high) / 2))?.[0];
}

/** Someone has chosen its label over its ratings, by hand or in a table. */
export function isSettled(picture: ProjectPicture, places: Places): boolean {
  const { levelId, settled } = picture;
  if (!hasOwnLabel(picture, places)) return false;
  const [place, [low, high]] = [places.get(levelId) ?? NaN, middleOf(ratingsOf(picture, places), places)];
  return settled === true || place < low || place > high;
}

/** A label by hand settles a picture that has ratings, and replaces a ranking's label or an accepted guess. */
export function labelByHand(
  { ratings, rankedAs, guessId }: ProjectPicture,
  levelId: string | undefined,
): PictureFields {
  return {
    levelId,
    ...(ratings && { settled: levelId !== undefined }),
    ...((rankedAs ?? guessId) && { rankedAs: undefined, guessId: undefined }),
  };
}

/** `picked` says that the picture was not drawn at random. That is decided when it gets its first label. */
export function rate(picture: ProjectPicture, rating: Rating, picked: boolean, places: Places): PictureFields {
  const isFirst = !hasOwnLabel(picture, places);
  const first = isFirst && { picked: picked || undefined, rankedAs: undefined, guessId: undefined };
  if (rating.rater === UNNAMED) return { ...labelByHand(picture, rating.levelId), ...first };
  const ratings = [...ratingsOf(picture, places).filter(({ rater }) => rater !== rating.rater), rating];
  const settled = isSettled(picture, places);
  const levelId = settled ? picture.levelId : medianOf(ratings, places);
  return { ratings, levelId, settled: settled || undefined, ...first };
}

/** Gives the labels with no name to a rater, except where that rater has one already. */
export function claimLabels(pictures: readonly ProjectPicture[], rater: string, places: Places): Change {
  const edits = pictures.flatMap((picture): [number, PictureFields][] => {
    const ratings = ratingsOf(picture, places);
    const has = (name: string): boolean => ratings.some((rating) => rating.rater === name);
    if (!has(UNNAMED) || has(rater)) return [];
    return [
      [picture.id, { ratings: ratings.map((rating) => (rating.rater === UNNAMED ? { ...rating, rater } : rating)) }],
    ];
  });
  return { pictures: new Map(edits) };
}

/** The ratings that arrive in a table, with those of other raters that the picture has. Nothing, if none is new. */
export function withRatings(picture: ProjectPicture, arriving: readonly Rating[] = []): PictureFields {
  const known = new Map(picture.ratings?.map(({ rater, levelId }) => [rater, levelId]));
  if (arriving.every(({ rater, levelId }) => known.get(rater) === levelId)) return {};
  for (const { rater, levelId } of arriving) known.set(rater, levelId);
  return { ratings: [...known].map(([rater, levelId]) => ({ rater, levelId })) };
}

/** Adds to an edit of the scale that ratings, guesses and a ranking's labels move to the new levels too. */
export function withLevelsMoved({ pictures }: Contents, change: Change, moved: (levelId: string) => string): Change {
  const edits = new Map(change.pictures);
  for (const { id, levelId, ratings, guessId, rankedAs } of pictures) {
    const fields = {
      ...(ratings && { ratings: ratings.map((rating) => ({ ...rating, levelId: moved(rating.levelId) })) }),
      ...(guessId && { guessId: moved(guessId) }),
      ...(rankedAs && { rankedAs: rankedAs === levelId ? (edits.get(id)?.levelId ?? levelId) : undefined }),
    };
    if (Object.keys(fields).length > 0) edits.set(id, { ...edits.get(id), ...fields });
  }
  return { ...change, pictures: edits };
}
