/** Which pictures wait for a rater, which comes next, and when the model learns from them. */
import type { Random, Report } from '../../ordinal/basics';
import { morePicturesHelp } from '../../ordinal/wording';
import { sortPictures } from './gallery';
import { levelIndex } from './levels';
import { hasScaleOf } from './plan';
import { acceptedGuess, hasOwnLabel, ratingBy, type Places } from './ratings';
import { readinessOf } from './readiness';
import { changesSince } from './scored-pictures';
import type { Contents, ProjectPicture, Results } from './types';

export type RatingOrder = 'picked' | 'random' | 'name';

/** The model picks only among the first so many. Picking for longer does harm where looks say little of the label. */
export const PICKS_UNTIL = 30;
/** Even of those, one in so many is drawn at random, since only such pictures count in the figures. */
const RANDOM_EVERY = 3;
export const FIRST_RUN_AT = 15;
/** Another run starts after so many new labels, or after this share more of them. */
const NEXT_RUN = { labels: 5, share: 0.1 };

export function waitingFor(rater: string, pictures: readonly ProjectPicture[], places: Places): ProjectPicture[] {
  return pictures.filter((picture) => !ratingBy(rater, picture, places) && !acceptedGuess(picture, places));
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
  waiting: readonly ProjectPicture[],
  { order, turn, places }: { order: RatingOrder; turn: number; places: Places },
  random: Random,
): ProjectPicture | undefined {
  if (order === 'name') return sortPictures(waiting, { sort: 'name' }, [])[0];
  const shared = waiting.filter((picture) => hasOwnLabel(picture, places));
  if (shared.length === 0 && order === 'picked' && isPickedTurn(turn)) return undefined;
  const named = shared.filter(({ ratings }) => ratings !== undefined);
  const among = [named, shared].find(({ length }) => length > 0) ?? waiting;
  return among[Math.floor(random() * among.length)];
}

/** `finished` says that no picture is left to rate. */
export function isTimeToLearn(contents: Contents, results: Results | undefined, finished: boolean): boolean {
  const { project, pictures } = contents;
  const places = levelIndex(project.levels);
  const own = pictures.filter((picture) => hasOwnLabel(picture, places)).length;
  if (own < FIRST_RUN_AT || readinessOf(project, pictures).obstacle) return false;
  if (!results || !hasScaleOf(project, results.run)) return true;
  // A fine-tuned model is not given up for a few labels.
  const least = finished && results.run.automatic ? 1 : Math.max(NEXT_RUN.labels, NEXT_RUN.share * own);
  return changesSince(results, pictures) >= least;
}

/** A run has a `more-pictures` note only if its figures can be trusted. */
export function ratingAdvice(report: Report): string {
  if (morePicturesHelp(report)) return 'More ratings are still helping.';
  return report.notes.some(({ kind }) => kind === 'more-pictures')
    ? 'More ratings have stopped helping.'
    : 'It is too early to say whether more ratings help.';
}
