/** Which pictures wait for a rater, which comes next, and when the model learns from them. */
import type { Random, Report } from '../../ordinal/basics';
import { morePicturesHelp } from '../../ordinal/wording';
import { changesSince, hasScaleOf } from './digests';
import { sortPictures } from './gallery';
import { isOwnLabel, itemsOf, levelBy, UNNAMED, type LabelledItem } from './labels';
import { readinessOf } from './readiness';
import type { Contents, Item, Results } from './records';

export type RatingOrder = 'picked' | 'random' | 'name';

/** The model picks only among the first so many. Picking for longer does harm where a picture’s features say little of its label. */
export const PICKS_UNTIL = 30;
/** Even of those, one in so many is drawn at random, since only such pictures count in the figures. */
const RANDOM_EVERY = 3;
export const FIRST_RUN_AT = 15;
/** Another run starts after so many new labels, or after this share more of them. */
const NEXT_RUN = { labels: 5, share: 0.1 };

/** Each rater has a queue: a guess that one has accepted leaves only theirs. */
export function waitingFor(rater: string, items: readonly LabelledItem[]): LabelledItem[] {
  return items.filter((item) => levelBy(rater, item) === undefined && !hasAccepted(rater, item));
}

export function hasAccepted(rater: string, { ratings }: Item): boolean {
  return ratings.some((rating) => rating.by === 'model' && rating.rater === rater);
}

/** `turn` counts the pictures that have a label, or are about to get one. */
export function isPickedTurn(turn: number): boolean {
  return turn < PICKS_UNTIL && turn % RANDOM_EVERY > 0;
}

/**
 * The next of the waiting pictures, or nothing if it is the model's turn to pick. Those that others have rated come
 * first, since only they show whether raters agree.
 */
export function drawNext(
  waiting: readonly LabelledItem[],
  { order, turn }: { order: RatingOrder; turn: number },
  random: Random,
): LabelledItem | undefined {
  if (order === 'name') return sortPictures(waiting, { sort: 'name' })[0];
  const shared = waiting.filter(({ label }) => isOwnLabel(label));
  if (shared.length === 0 && order === 'picked' && isPickedTurn(turn)) return undefined;
  const named = shared.filter(({ votes }) => votes.some(({ rater }) => rater !== UNNAMED));
  const among = [named, shared].find(({ length }) => length > 0) ?? waiting;
  return among[Math.floor(random() * among.length)];
}

/** `finished` says that no picture is left to rate. */
export function isTimeToLearn(contents: Contents, results: Results | undefined, finished: boolean): boolean {
  const own = itemsOf(contents).filter(({ label }) => isOwnLabel(label)).length;
  if (own < FIRST_RUN_AT || readinessOf(contents).obstacle) return false;
  if (!results || !hasScaleOf(contents.project, results.run)) return true;
  // A fine-tuned model is not given up for a few labels.
  const least = finished && results.run.automatic ? 1 : Math.max(NEXT_RUN.labels, NEXT_RUN.share * own);
  return changesSince(results, contents).labels >= least;
}

/** A run has a `more-pictures` note only if its figures can be trusted. */
export function ratingAdvice(report: Report): string {
  if (morePicturesHelp(report)) return 'More ratings are still helping.';
  return report.notes.some(({ kind }) => kind === 'more-pictures')
    ? 'More ratings have stopped helping.'
    : 'It is too early to say whether more ratings help.';
}
