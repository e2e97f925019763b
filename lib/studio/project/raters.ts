/** How well a project's raters agree with each other, and the model with them. */
import { addTo, ordinalAlpha, pairsAmong, weightedKappa, type Pairs } from '../../ordinal/basics';
import { counted, twoDecimals, type ShownFigure } from '../../ordinal/wording';
import { levelIndex } from './levels';
import { pathsOf } from './paths';
import { hasScaleOf } from './plan';
import { isSettled, ratingsOf, UNNAMED } from './ratings';
import { joinScores } from './scored-pictures';
import type { Contents, ProjectPicture, Results } from './types';

export interface RatedPicture {
  picture: ProjectPicture;
  ratings: { rater: string; level: number }[];
  /** The model's level, from weights that never saw the picture. */
  answer?: number;
}

export interface Agreement {
  /** The pictures with two or more ratings, which alone count. */
  count: number;
  kappa?: number;
  alpha?: number;
  /** Both κs are from those of the pictures that the run has scored. */
  model?: { count: number; withRaters?: number; amongRaters?: number };
  raters: { rater: string; rated: number; shared: number; withOthers?: number; withModel?: number }[];
  /** Not yet settled, the widest gap first. */
  disputed: RatedPicture[];
  settled: number;
}

export function raterName(rater: string): string {
  return rater === UNNAMED ? 'No name' : rater;
}

/** The named ones. */
export function ratersOf(pictures: readonly ProjectPicture[]): string[] {
  const names = new Set(pictures.flatMap(({ ratings = [] }) => ratings.map(({ rater }) => rater)));
  return [...names].filter((rater) => rater !== UNNAMED).sort();
}

const levelsOf = ({ ratings }: RatedPicture): number[] => ratings.map(({ level }) => level);
const gapOf = (rated: RatedPicture): number => Math.max(...levelsOf(rated)) - Math.min(...levelsOf(rated));

export function agreementOf({ project, pictures }: Contents, results?: Results): Agreement {
  const [places, levelCount] = [levelIndex(project.levels), project.levels.length];
  const scored = results && hasScaleOf(project, results.run) ? Object.values(joinScores(results, pictures)).flat() : [];
  const answers = new Map(scored.map(({ picture, answer }) => [picture.id, answer]));
  const all = pictures.map((picture): RatedPicture => {
    const ratings = ratingsOf(picture, places).map(({ rater, levelId }) => ({
      rater,
      level: places.get(levelId) ?? 0,
    }));
    return { picture, ratings, answer: answers.get(picture.id) };
  });
  const shared = all.filter(({ ratings }) => ratings.length > 1);
  const answered = shared.filter(({ answer }) => answer !== undefined);
  const kappaOf = (some: readonly RatedPicture[], pairs: (rated: RatedPicture) => Pairs): number | undefined =>
    weightedKappa(some.map(pairs), levelCount);
  // Two raters are Cohen's two sides. More have no sides, so their pairs count both ways round.
  const [first, ...rest] = new Set(shared.flatMap(({ ratings }) => ratings.map(({ rater }) => rater)));
  const amongRaters = (rated: RatedPicture): Pairs =>
    pairsAmong(levelsOf(rated)).filter((_, row) => rest.length > 1 || rated.ratings[row].rater === first);

  const byRater = new Map<string, (RatedPicture & { own: number })[]>();
  for (const rated of all) {
    for (const { rater, level } of rated.ratings) addTo(byRater, rater, { ...rated, own: level });
  }
  const raters = [...byRater].map(([rater, theirs]) => {
    const both = theirs.filter(({ ratings }) => ratings.length > 1);
    const withOthers = both.map(({ own, ratings }): Pairs =>
      ratings.flatMap((other) => (other.rater === rater ? [] : [[own, other.level]])),
    );
    const withModel = both.map(({ own, answer }): Pairs => (answer === undefined ? [] : [[own, answer]]));
    return {
      ...{ rater, rated: theirs.length, shared: both.length },
      withOthers: weightedKappa(withOthers, levelCount),
      withModel: weightedKappa(withModel, levelCount),
    };
  });
  const differing = shared.filter((rated) => gapOf(rated) > 0);
  const disputed = differing.filter(({ picture }) => !isSettled(picture, places)).sort((a, b) => gapOf(b) - gapOf(a));
  const model = answered.length > 0 && {
    count: answered.length,
    withRaters: kappaOf(answered, ({ ratings, answer = 0 }) => ratings.map(({ level }) => [level, answer])),
    amongRaters: kappaOf(answered, amongRaters),
  };
  return {
    count: shared.length,
    kappa: kappaOf(shared, amongRaters),
    alpha: ordinalAlpha(shared.map(levelsOf), levelCount),
    ...(model && { model }),
    raters: raters.sort((a, b) => b.rated - a.rated),
    disputed,
    settled: differing.length - disputed.length,
  };
}

/** A dash where all gave one level, so that agreement cannot be told from chance. */
export function agreementText(value: number | undefined): string {
  return value === undefined ? '–' : twoDecimals(value);
}

export function agreementFigures({ count, kappa, alpha, model }: Agreement): ShownFigure[] {
  const among = `On ${counted(count, 'picture')} with two or more ratings`;
  return [
    { name: 'Rater with rater (κ)', value: agreementText(kappa), details: [among] },
    {
      name: 'Model with rater (κ)',
      value: agreementText(model?.withRaters),
      details: [
        model
          ? `On ${counted(model.count, 'picture')} of those, where rater with rater is ${agreementText(model.amongRaters)}`
          : 'Train, to see whether the model is as good as a second rater',
      ],
    },
    { name: 'Krippendorff’s α', value: agreementText(alpha), details: [among] },
  ];
}

/** A row for each rating. */
export function ratingTable({ project, pictures }: Contents): { header: string[]; rows: string[][] } {
  const [places, paths] = [levelIndex(project.levels), pathsOf(pictures)];
  const rows = pictures.flatMap((picture, i) =>
    ratingsOf(picture, places).map(({ rater, levelId }) => [
      paths[i],
      project.levels[places.get(levelId) ?? 0].label,
      rater,
    ]),
  );
  return { header: ['file', 'label', 'rater'], rows };
}
