/** Is the new model better? Two models' errors on the same pictures. See docs/decisions.md. */
import { refuse } from '../math/errors';
import { answeredNumber, confidenceBy } from '../math/evaluation';
import { mean } from '../math/numbers';
import type { ScoredSample } from '../math/scored';
import type { Interval, Scale } from '../math/types';
import { spansOf } from '../math/units';
import { sameLevel } from '../scale/place';
import { counted, grouped } from '../text/amounts';
import { stepOf } from '../text/step';
import { errorText } from '../text/summary';

/** With fewer subjects, a bootstrap interval is far too narrow. */
const FEWEST_SUBJECTS = 10;
const DRAWS = 2000;

type Answered = Pick<ScoredSample, 'score' | 'answer' | 'estimate'>;

/** A labelled picture with both answers, each on its model's scale. `truth` is on the new one's. */
export type Paired = Pick<ScoredSample, 'truth' | 'value' | 'subject'> & Record<'old' | 'new', Answered>;

export interface ModelComparison<Pair = Paired> {
  verdict: 'better' | 'worse' | 'unclear';
  count: number;
  subjects: number;
  unit?: string;
  /** The two have other levels, and were compared by their numbers. */
  scalesDiffer: boolean;
  /** The mean errors. */
  old: number;
  new: number;
  /** The new error less the old. Its 95% interval is absent where the subjects are too few. */
  difference: number;
  confidence?: Interval;
  /** The pictures whose answers differ, the furthest apart first. */
  differing: Pair[];
}

type Scales = Record<'old' | 'new', Scale>;

function haveSameLevels({ old: { levels }, new: other }: Scales): boolean {
  return (
    levels.length === other.levels.length && levels.every(({ label }, k) => sameLevel(label, other.levels[k].label))
  );
}

/** Two models can be compared if they have the same levels, or both give numbers of one unit. */
export function checkComparable(scales: Scales): void {
  const both = [scales.old, scales.new];
  const units = new Set(both.flatMap(({ unit }) => unit || []));
  if (units.size < 2 && (haveSameLevels(scales) || both.every(spansOf))) return;
  const [old, now] = both.map(({ levels, unit = '' }) =>
    `${levels.map(({ label }) => label).join(', ')} ${unit}`.trim(),
  );
  refuse(
    `The two models have different scales, so their errors cannot be compared. The old has ${old}; the new has ${now}.`,
  );
}

export function compareModels<Pair extends Paired>(all: readonly Pair[], scales: Scales): ModelComparison<Pair> {
  checkComparable(scales);
  const numbered = all.filter((pair) => [pair.value, pair.old.estimate, pair.new.estimate].every(Number.isFinite));
  // As in each model's own figures: in the scale's numbers where half of the pictures have one.
  const inUnit = numbered.length >= all.length / 2 || !haveSameLevels(scales);
  const pairs = inUnit ? numbered : all;
  if (pairs.length === 0) refuse('No labelled picture has an answer from both models.');
  const step = stepOf(scales.new);
  const results = pairs.map((pair) => {
    const [old, now] = (['old', 'new'] as const).map((side) => {
      const { answer, estimate = NaN } = pair[side];
      return inUnit
        ? answeredNumber(scales[side], answer, estimate) - (pair.value ?? NaN)
        : step.size * (answer - pair.truth);
    });
    const apart = inUnit ? (pair.new.estimate ?? NaN) - (pair.old.estimate ?? NaN) : pair.new.score - pair.old.score;
    return { pair, old, now, subject: pair.subject, rise: Math.abs(now) - Math.abs(old), apart: Math.abs(apart) };
  });
  const riseOf = (some: typeof results): number => mean(some.map(({ rise }) => rise));
  const subjects = new Set(results.map((result) => result.subject ?? result)).size;
  const confidence = subjects >= FEWEST_SUBJECTS ? confidenceBy(results, riseOf, DRAWS) : undefined;
  return {
    verdict: confidence && confidence.high < 0 ? 'better' : confidence && confidence.low > 0 ? 'worse' : 'unclear',
    count: pairs.length,
    subjects,
    scalesDiffer: !haveSameLevels(scales),
    unit: inUnit ? scales.new.unit : step.unit,
    old: mean(results.map(({ old }) => Math.abs(old))),
    new: mean(results.map(({ now }) => Math.abs(now))),
    difference: riseOf(results),
    confidence,
    differing: results
      .filter(({ old, now }) => old !== now)
      .sort((a, b) => b.apart - a.apart)
      .map(({ pair }) => pair),
  };
}

/** The verdict in one sentence, and then what it rests on. */
export function comparisonText(
  { verdict, count, subjects, unit, confidence, difference, scalesDiffer, ...errors }: ModelComparison,
  names: Record<'old' | 'new', string>,
): [verdict: string, details: string] {
  const signed = (value: number): string => `${value < 0 ? '−' : value > 0 ? '+' : ''}${errorText(Math.abs(value))}`;
  const both = `${names.new} is off by ${errorText(errors.new, unit)} on average, and ${names.old} by ${errorText(errors.old)}`;
  const start = { better: 'The new model is better', worse: 'The new model is worse', unclear: 'No clear difference' };
  const pictures = counted(count, 'picture') + (subjects < count ? ` of ${grouped(subjects)} subjects or scenes` : '');
  return [
    `${confidence ? start[verdict] : 'Too few pictures to tell'}: ${both}.`,
    (scalesDiffer ? 'The two have different scales, which were compared by their numbers. ' : '') +
      (confidence
        ? `On the same ${pictures}, the error changes by ${signed(difference)} (95% confidence: ${signed(confidence.low)} to ${signed(confidence.high)}).`
        : `They share ${pictures}, and it takes ${FEWEST_SUBJECTS} subjects or more.`),
  ];
}
