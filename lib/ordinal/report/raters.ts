/** How well raters agree with each other, and the model with them as one more. */
import { ordinalAlpha, pairsAmong, weightedKappa, type Pairs } from '../math/agreement';
import { confidenceBy } from '../math/evaluation';
import { addTo } from '../math/lists';
import type { Interval } from '../math/types';
import { counted, grouped, twoDecimals } from '../text/amounts';
import { confidenceText, type ShownFigure } from '../text/figures';

export interface Rated {
  readonly votes: readonly { rater: string; level: number }[];
  /** The model's level, from weights that never saw the picture. */
  readonly answer?: number;
  readonly subject?: string | number;
}

/** With its 95% interval. It is absent where all gave one level, so that agreement cannot be told from chance. */
type Measured = { value: number; confidence?: Interval } | undefined;

export interface Agreement {
  /** The pictures with two or more ratings, which alone count. */
  count: number;
  kappa: Measured;
  alpha: Measured;
  /** From those of the pictures that the model has answered. */
  model?: { count: number; withRaters: Measured; amongRaters?: number };
  /** Each is worked out when it is asked for, since a table may have hundreds. The busiest comes first. */
  raters: { rater: string; rated: number; shared: number; withOthers(): Measured; withModel(): Measured }[];
}

function measured<T extends Rated>(
  some: readonly T[],
  figureOf: (drawn: readonly T[]) => number | undefined,
): Measured {
  const value = figureOf(some);
  return value === undefined ? undefined : { value, confidence: confidenceBy(some, figureOf) };
}

export function agreementAmong(all: readonly Rated[], levelCount: number): Agreement {
  const levelsOf = ({ votes }: Rated): number[] => votes.map(({ level }) => level);
  const kappaOf = <T extends Rated>(some: readonly T[], pairsOf: (rated: T) => Pairs): Measured =>
    measured(
      some.map((rated) => ({ ...rated, pairs: pairsOf(rated) })),
      (drawn) =>
        weightedKappa(
          drawn.map(({ pairs }) => pairs),
          levelCount,
        ),
    );
  const shared = all.filter(({ votes }) => votes.length > 1);
  const answered = shared.filter(({ answer }) => answer !== undefined);
  // Two raters are Cohen's two sides. More have no sides, so their pairs count both ways round.
  const [first, ...rest] = new Set(shared.flatMap(({ votes }) => votes.map(({ rater }) => rater)));
  const amongRaters = (rated: Rated): Pairs =>
    pairsAmong(levelsOf(rated)).filter((_, row) => rest.length > 1 || rated.votes[row].rater === first);

  const byRater = new Map<string, (Rated & { own: number })[]>();
  for (const rated of all) for (const { rater, level } of rated.votes) addTo(byRater, rater, { ...rated, own: level });
  const raters = [...byRater].map(([rater, theirs]) => {
    const both = theirs.filter(({ votes }) => votes.length > 1);
    return {
      ...{ rater, rated: theirs.length, shared: both.length },
      withOthers: () =>
        kappaOf(both, ({ own, votes }) =>
          votes.flatMap((other) => (other.rater === rater ? [] : [[own, other.level]])),
        ),
      withModel: () => kappaOf(both, ({ own, answer }) => (answer === undefined ? [] : [[own, answer]])),
    };
  });
  const model = answered.length > 0 && {
    count: answered.length,
    withRaters: kappaOf(answered, ({ votes, answer = 0 }) => votes.map(({ level }) => [level, answer])),
    amongRaters: weightedKappa(answered.map(amongRaters), levelCount),
  };
  return {
    count: shared.length,
    kappa: kappaOf(shared, amongRaters),
    alpha: measured(shared, (drawn) => ordinalAlpha(drawn.map(levelsOf), levelCount)),
    ...(model && { model }),
    raters: raters.sort((a, b) => b.rated - a.rated),
  };
}

function valueText(value: number | undefined): string {
  return value === undefined ? '–' : twoDecimals(value);
}

export function agreementFigures({ count, kappa, alpha, model }: Agreement): ShownFigure[] {
  const among = `On ${counted(count, 'picture')} with two or more ratings`;
  const figure = (name: string, found: Measured, detail: string): ShownFigure => ({
    name,
    value: valueText(found?.value),
    details: [...(found?.confidence ? [confidenceText(found.confidence, twoDecimals)] : []), detail],
  });
  return [
    figure('Rater with rater (κ)', kappa, among),
    figure(
      'Model with rater (κ)',
      model?.withRaters,
      model
        ? `On ${counted(model.count, 'picture')} that it has scored. On those, the raters’ own κ is ${valueText(model.amongRaters)}`
        : 'Train, to see whether the model is as good as a second rater',
    ),
    figure('Krippendorff’s α', alpha, among),
  ];
}

/** A row for each of the raters given, and one for the model. */
export function raterTable({ model }: Agreement, raters: Agreement['raters']): { columns: string[]; rows: string[][] } {
  const cell = (found: Measured): string => {
    const { low = 0, high = 0 } = found?.confidence ?? {};
    return valueText(found?.value) + (low < high ? ` (${twoDecimals(low)} to ${twoDecimals(high)})` : '');
  };
  return {
    columns: ['Rater', 'Rated', 'Shared with others', 'κ with the others', 'κ with the model'],
    rows: [
      ...raters.map((each) => [
        each.rater,
        grouped(each.rated),
        grouped(each.shared),
        cell(each.withOthers()),
        cell(each.withModel()),
      ]),
      ...(model ? [['The model', '–', grouped(model.count), cell(model.withRaters), '–']] : []),
    ],
  };
}
