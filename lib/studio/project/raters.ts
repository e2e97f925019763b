/** How well a project's raters agree with each other, and the model with them. */
import { addTo, ordinalAlpha, pairsAmong, weightedKappa, type Pairs } from '../../ordinal/basics';
import { counted, twoDecimals, type ShownFigure } from '../../ordinal/wording';
import { hasScaleOf } from './digests';
import { itemsOf, UNNAMED, type LabelledItem } from './labels';
import type { Contents, Results } from './records';
import { answersOf } from './scored';

/** `answer` is the model's level, from weights that never saw the picture. */
type RatedItem = LabelledItem & { answer?: number };

export interface Agreement {
  /** The pictures with two or more ratings, which alone count. */
  count: number;
  kappa?: number;
  alpha?: number;
  /** Both κs are from those of the pictures that the run has scored. */
  model?: { count: number; withRaters?: number; amongRaters?: number };
  raters: { rater: string; rated: number; shared: number; withOthers?: number; withModel?: number }[];
  /** Not yet settled, the widest gap first. */
  disputed: LabelledItem[];
  settled: LabelledItem[];
}

/** The named ones. */
export function ratersOf(pictures: readonly LabelledItem[]): string[] {
  const names = new Set(pictures.flatMap(({ votes }) => votes.map(({ rater }) => rater)));
  return [...names].filter((rater) => rater !== UNNAMED).sort();
}

const levelsOf = ({ votes }: RatedItem): number[] => votes.map(({ level }) => level);
const gapOf = (rated: RatedItem): number => Math.max(...levelsOf(rated)) - Math.min(...levelsOf(rated));

export function agreementOf(contents: Contents, results?: Results): Agreement {
  const { levels } = contents.project;
  const levelCount = levels.length;
  const answers = results && hasScaleOf(contents.project, results.run) ? answersOf(results, levels).byItem : undefined;
  const all = itemsOf(contents).map((item): RatedItem => ({ ...item, answer: answers?.get(item.id)?.level }));
  const shared = all.filter(({ votes }) => votes.length > 1);
  const answered = shared.filter(({ answer }) => answer !== undefined);
  const kappaOf = (some: readonly RatedItem[], pairs: (rated: RatedItem) => Pairs): number | undefined =>
    weightedKappa(some.map(pairs), levelCount);
  // Two raters are Cohen's two sides. More have no sides, so their pairs count both ways round.
  const [first, ...rest] = new Set(shared.flatMap(({ votes }) => votes.map(({ rater }) => rater)));
  const amongRaters = (rated: RatedItem): Pairs =>
    pairsAmong(levelsOf(rated)).filter((_, row) => rest.length > 1 || rated.votes[row].rater === first);

  const byRater = new Map<string, (RatedItem & { own: number })[]>();
  for (const rated of all) {
    for (const { rater, level } of rated.votes) addTo(byRater, rater, { ...rated, own: level });
  }
  const raters = [...byRater].map(([rater, theirs]) => {
    const both = theirs.filter(({ votes }) => votes.length > 1);
    const withOthers = both.map(({ own, votes }): Pairs =>
      votes.flatMap((other) => (other.rater === rater ? [] : [[own, other.level]])),
    );
    const withModel = both.map(({ own, answer }): Pairs => (answer === undefined ? [] : [[own, answer]]));
    return {
      ...{ rater, rated: theirs.length, shared: both.length },
      withOthers: weightedKappa(withOthers, levelCount),
      withModel: weightedKappa(withModel, levelCount),
    };
  });
  const differing = shared.filter((rated) => gapOf(rated) > 0);
  const disputed = differing.filter(({ label }) => label?.by !== 'settlement').sort((a, b) => gapOf(b) - gapOf(a));
  const model = answered.length > 0 && {
    count: answered.length,
    withRaters: kappaOf(answered, ({ votes, answer = 0 }) => votes.map(({ level }) => [level, answer])),
    amongRaters: kappaOf(answered, amongRaters),
  };
  return {
    count: shared.length,
    kappa: kappaOf(shared, amongRaters),
    alpha: ordinalAlpha(shared.map(levelsOf), levelCount),
    ...(model && { model }),
    raters: raters.sort((a, b) => b.rated - a.rated),
    disputed,
    settled: differing.filter(({ label }) => label?.by === 'settlement'),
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
          ? `On ${counted(model.count, 'picture')} that it has scored. On those, the raters’ own κ is ${agreementText(model.amongRaters)}`
          : 'Train, to see whether the model is as good as a second rater',
      ],
    },
    { name: 'Krippendorff’s α', value: agreementText(alpha), details: [among] },
  ];
}
