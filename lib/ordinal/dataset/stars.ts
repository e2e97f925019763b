/** Star ratings from a photo manager, as labels. */
import { firstRating } from '../images/metadata';
import { sidecarFinder, type StarRating } from '../images/xmp';
import type { Problem } from '../math/types';
import { differ } from './choose-source';
import { ENOUGH_TO_VARY } from './evidence';
import type { Listing } from './listing';
import { withoutEnding } from './paths/path';
import type { Choice, Question, ReadSettings } from './types';

/** Where this share of the rated pictures have one star, nobody may have given it. */
const NEARLY_ALL = 0.8;

interface Starred {
  labels: (string | undefined)[];
  questions: Omit<Question, 'file'>[];
}

/** Each picture's rating. A sidecar wins over the picture's own. */
export function starsOf({ pictures, sidecars, refused }: Listing): {
  stars: (StarRating | undefined)[];
  problems: Problem[];
} {
  const ratings = new Map<string | undefined, StarRating | undefined>(
    sidecars.map(({ path, rating }) => [path, rating]),
  );
  const paths = [...pictures.map(({ path }) => path), ...refused];
  const found = paths.map(sidecarFinder([...paths, ...sidecars.map(({ path }) => path)]));
  const used = new Set(found);
  // `a.xmp` beside `a.jpg.xmp` has its picture too.
  const stems = new Set(sidecars.length > 0 ? paths.map(withoutEnding) : []);
  const strays = sidecars.filter(({ path }) => !used.has(path) && !stems.has(withoutEnding(path)));
  return {
    stars: pictures.map(({ rating }, i) => firstRating(ratings.get(found[i]), rating)),
    problems: strays.map(({ path }) => ({
      file: path,
      message: `${path} is a sidecar with no picture of its name beside it. Add the picture.`,
    })),
  };
}

function choices(name: 'modelStars' | 'oneStar', what: string): Choice[] {
  return [
    { label: 'Leave those pictures unlabelled', settings: { [name]: false } },
    { label: `Take those ${what} as labels`, settings: { [name]: true } },
  ];
}

/** Leaves out the folders that Rung sorted pictures into, which it knows by each folder having one rating of its own. */
export function withoutSorted(
  folders: (string | undefined)[],
  ratings: readonly (StarRating | undefined)[],
  { modelStars }: ReadSettings,
): Starred {
  const own = ratings.map((rating, i) => (rating?.byRung && folders[i] ? String(rating.stars) : undefined));
  const count = own.filter(Boolean).length;
  if (modelStars || count === 0 || differ(folders, own)) return { labels: folders, questions: [] };
  const message = `Rung itself sorted ${count} of the pictures into these folders. They were left out, since a model would only learn its own answers from them.`;
  return {
    labels: folders.map((label, i) => (own[i] ? undefined : label)),
    questions:
      modelStars === false ? [] : [{ kind: 'model-stars', message, choices: choices('modelStars', 'folders') }],
  };
}

/** The label that each rating gives. Stars that no person may have given are left out, and asked about. */
export function starLabels(
  ratings: readonly (StarRating | undefined)[],
  { modelStars, oneStar }: ReadSettings,
): Starred {
  const rated = ratings.filter((rating) => rating !== undefined).filter(({ stars }) => stars > 0);
  const byRung = rated.filter((rating) => rating.byRung).length;
  const ones = rated.filter((rating) => !rating.byRung && rating.stars === 1).length;
  const isDefault = ones >= Math.max(ENOUGH_TO_VARY, NEARLY_ALL * (rated.length - byRung));
  const questions: Omit<Question, 'file'>[] = [];
  if (byRung > 0 && modelStars === undefined) {
    const message = `Rung itself wrote the stars of ${byRung} of the pictures. They were left out, since a model would only learn its own answers from them.`;
    questions.push({ kind: 'model-stars', message, choices: choices('modelStars', 'stars') });
  }
  if (isDefault && oneStar === undefined) {
    const message = `${ones} of the ${rated.length - byRung} rated pictures have one star, which darktable gives to every photo that it imports. One star was read as "not rated".`;
    questions.push({ kind: 'one-star', message, choices: choices('oneStar', 'stars') });
  }
  const counts = ({ stars, byRung }: StarRating): boolean =>
    stars > 0 && (byRung ? modelStars === true : stars > 1 || (oneStar ?? !isDefault));
  return { labels: ratings.map((rating) => (rating && counts(rating) ? String(rating.stars) : undefined)), questions };
}
