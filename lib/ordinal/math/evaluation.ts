/** Figures with their uncertainty, beside those of a guess. */
import { costOf, emptyTable, kappa, measure, within } from './metrics';
import { mean, pick, quantile, range, sum } from './numbers';
import { seeded } from './random';
import { membersOf } from './splits';
import type { Evaluation, Interval, Metric, Prediction, Scale, UnitFigures } from './types';
import { boundsOf, endsOf, isRange } from './units';

export interface LabelledResult {
  readonly truth: number;
  readonly level: number;
  readonly interval: { readonly low: number; readonly high: number };
  /** Results of one subject are drawn together. Without one, a result stands alone. */
  readonly subject?: string | number;
}

const DRAWS = 200;

function subjectsOf(results: readonly Pick<LabelledResult, 'subject'>[]): number[][] {
  return membersOf(results.map((result) => result.subject ?? result));
}

/** The bootstrap's draws: each takes as many subjects as there are, at random, and measures them. */
function bootstrap<Subject, Figure>(
  subjects: Subject[],
  seed: number,
  figureOf: (drawn: Subject[]) => Figure,
  draws = DRAWS,
): Figure[] {
  const random = seeded(seed);
  return range(draws).map(() => figureOf(subjects.map(() => subjects[Math.floor(random() * subjects.length)])));
}

function confidenceOf(draws: readonly number[]): Interval {
  return { low: quantile(draws, 0.025), high: quantile(draws, 0.975) };
}

/** The 95% interval of any figure, drawn by subject. A draw that has no such figure is left out. */
export function confidenceBy<Result extends Pick<LabelledResult, 'subject'>>(
  results: readonly Result[],
  figureOf: (drawn: Result[]) => number | undefined,
  draws?: number,
): Interval | undefined {
  const subjects = subjectsOf(results).map((rows) => pick(results, rows));
  const figures = bootstrap(subjects, results.length, (drawn) => figureOf(drawn.flat()) ?? [], draws).flat();
  return figures.length > 0 ? confidenceOf(figures) : undefined;
}

/**
 * A bootstrap knows only the cases that it was given, so four right answers would give "100% to 100%". But n subjects
 * can all miss a share 1 − 0.025^(1/n) of the cases, and those may be as good as `best` or as bad as `worst`.
 */
function withUnseen(drawn: Interval, value: number, subjects: number, [best, worst]: readonly number[]): Interval {
  const unseen = 1 - 0.025 ** (1 / subjects);
  const ends = [best, worst].map((other) => value + unseen * (other - value));
  return { low: Math.min(drawn.low, ...ends), high: Math.max(drawn.high, ...ends) };
}

/**
 * The mean error, with its 95% interval and the number of subjects that it rests on. `miss` is the size of an error
 * that the results may lack by chance. Without it, the interval is the bootstrap's alone.
 */
export function meanError(
  results: readonly { error: number; subject?: string | number }[],
  miss?: number,
): { mae: number; confidence: Interval; subjects: number } {
  const subjects = subjectsOf(results).map((rows) => [sum(rows.map((row) => results[row].error)), rows.length]);
  const meanOf = (drawn: number[][]): number =>
    sum(drawn.map(([error]) => error)) / sum(drawn.map(([, count]) => count));
  const draws = bootstrap(subjects, results.length, meanOf);
  const mae = mean(results.map(({ error }) => error));
  const drawn = confidenceOf(draws);
  const confidence = miss === undefined ? drawn : withUnseen(drawn, mae, subjects.length, [0, Math.max(mae, miss)]);
  return { mae, confidence, subjects: subjects.length };
}

/** The share of the results whose interval holds the truth. */
function coverageOf(
  results: readonly { truth: number; interval: Interval; subject?: string | number }[],
): [number, Interval] {
  const held = results.map(({ truth, interval: { low, high }, subject }) => ({
    error: Number(low <= truth && truth <= high),
    subject,
  }));
  const { mae, confidence } = meanError(held, 1);
  return [mae, confidence];
}

/** The number that counts as the answer: the estimate, or on a scale of plain numbers with no unit, the level's own. */
export function answeredNumber({ levels, unit }: Scale, level: number, estimate: number): number {
  return unit || isRange(levels[level]) ? estimate : boundsOf(levels[level])[0];
}

/** Needs at least one result. `guess` is the baseline's constant answer: by default, the median truth. */
export function evaluate(
  results: readonly LabelledResult[],
  levelCount: number,
  metric: Metric = 'mae',
  guess?: number,
): Evaluation {
  const truths = results.map(({ truth }) => truth);
  const answers = results.map(({ level }) => level);
  const subjects = subjectsOf(results);
  const draws = bootstrap(subjects, results.length, (drawn) => {
    const confusion = emptyTable(levelCount);
    for (const rows of drawn) for (const row of rows) confusion[truths[row]][answers[row]]++;
    return {
      mae: costOf(confusion, 'mae'),
      accuracy: within(confusion, 0),
      cost: costOf(confusion, metric),
      kappa: kappa(confusion),
    };
  });
  const figures = measure(truths, answers, levelCount, metric);
  const baseline = measure(
    truths,
    new Array<number>(truths.length).fill(guess ?? quantile(truths, 0.5)),
    levelCount,
    metric,
  );
  const span = (figure: 'mae' | 'accuracy' | 'cost', worst: number): Interval => {
    const drawn = confidenceOf(draws.map((draw) => draw[figure]));
    return withUnseen(drawn, figures[figure], subjects.length, [0, Math.max(worst, figures[figure])]);
  };
  const costOfMiss = typeof metric === 'object' && 'costs' in metric ? mean(metric.costs.flat()) : 1;
  const [coverage, coverageConfidence] = coverageOf(results);
  return {
    figures,
    confidence: {
      mae: span('mae', Math.max(1, baseline.mae)),
      accuracy: span('accuracy', 1),
      cost: span('cost', Math.max(costOfMiss, baseline.cost)),
      kappa: confidenceOf(draws.map((draw) => draw.kappa)),
      coverage: coverageConfidence,
    },
    baseline,
    intervals: {
      coverage,
      width: mean(results.map(({ interval }) => interval.high - interval.low + 1)),
    },
  };
}

export interface UnitResult extends Pick<Prediction, 'level' | 'estimate'>, Pick<LabelledResult, 'subject'> {
  /** The true number. */
  readonly value?: number;
}

/** Nothing, unless at least half of the results have a number. `guess` is the median of those, if it is not given. */
export function evaluateInUnit(all: readonly UnitResult[], scale: Scale, guess?: number): UnitFigures | undefined {
  const results = all.flatMap(({ value, estimate, level, subject }) => {
    if (value === undefined || !estimate) return [];
    const answer = answeredNumber(scale, level, estimate.value);
    return [{ interval: estimate, truth: value, error: Math.abs(answer - value), subject }];
  });
  if (results.length === 0 || results.length < all.length / 2) return undefined;
  const truths = results.map(({ truth }) => truth);
  const median = guess ?? quantile(truths, 0.5);
  const baseline = mean(truths.map((truth) => Math.abs(truth - median)));
  const [lowest, highest] = endsOf(scale);
  const { mae, confidence } = meanError(results, Math.max(baseline, (highest - lowest) / scale.levels.length));
  const [coverage, coverageConfidence] = coverageOf(results);
  return {
    count: results.length,
    mae,
    confidence,
    guess: median,
    baseline,
    coverage,
    coverageConfidence,
    width: mean(results.map(({ interval }) => interval.high - interval.low)),
  };
}
