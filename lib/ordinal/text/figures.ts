/** An evaluation's figures, named and rounded in the user's own unit. */
import type { Evaluation, Figures, Finding, Interval, Metric, Report, Scale } from '../math/types';
import { counted, grouped, share, twoDecimals } from './amounts';
import { kindOf, METRICS } from './metric-text';
import { namedInUnit, stepOf, stepText } from './step';
import { errorText, meanErrorOf } from './summary';

type Format = (value: number) => string;

export interface ShownFigure {
  name: string;
  value: string;
  details: string[];
}

const KAPPA = 'Agreement with your labels (κ)';
const PAIRS = 'Pairs in your order';

export function confidenceText(ends: Interval, format: Format): string {
  const [low, high] = [format(ends.low), format(ends.high)].sort((a, b) => parseFloat(a) - parseFloat(b));
  return `95% confidence: ${ends.low === ends.high ? 'too few pictures to say' : `${low} to ${high}`}`;
}

/** A report of release 0.1.0 lacks some intervals. */
function confidenceLines(ends: Interval | undefined, format: Format): string[] {
  return ends ? [confidenceText(ends, format)] : [];
}

function besideGuess(name: string, value: number, ends: Interval, baseline: number, format: Format): ShownFigure {
  const details = [confidenceText(ends, format), `Always guessing the median: ${format(baseline)}`];
  return { name, value: format(value), details };
}

function findingFigure({ pictures, found, missed, false: wrong, f1, confidence }: Finding): ShownFigure {
  const mistakes = `${grouped(missed)} missed, and ${counted(wrong, 'false box', 'false boxes')}`;
  const value = `${grouped(found)} of ${grouped(found + missed)}`;
  return {
    name: 'Objects found',
    value,
    details: [
      `${mistakes}, on ${counted(pictures, 'picture')}`,
      `F1: ${twoDecimals(f1)}`,
      ...confidenceLines(confidence, twoDecimals),
    ],
  };
}

function ownFigures(evaluation: Evaluation, metric: Metric, scale: Scale): ShownFigure[] {
  const { figures, confidence, baseline, intervals, inUnit, unfamiliar, finding } = evaluation;
  const { figure, shown } = METRICS[kindOf(metric)];
  const error = meanErrorOf(evaluation, scale);
  const step = stepOf(scale);
  const finer = inUnit && (scale.unit || scale.levels.some(({ value }) => value === undefined)) ? inUnit : undefined;
  const width = finer ? errorText(finer.width, scale.unit) : errorText(step.size * intervals.width, step.unit);
  const right =
    finer && step.unit === 'bands'
      ? 'In the right band'
      : finer && step.unit === 'levels'
        ? 'In the right level'
        : 'Exactly right';
  const format: Format = (cost) => shown?.(cost, step.size) ?? twoDecimals(cost);
  return [
    besideGuess(namedInUnit('Mean error', error.unit), error.mae, error.confidence, error.baseline, errorText),
    ...(figure ? [besideGuess(figure, figures.cost, confidence.cost, baseline.cost, format)] : []),
    besideGuess(right, figures.accuracy, confidence.accuracy, baseline.accuracy, share),
    ...(metric === 'qwk'
      ? []
      : [
          {
            name: KAPPA,
            value: twoDecimals(figures.kappa),
            details: [...confidenceLines(confidence.kappa, twoDecimals), '1 is full agreement, and 0 is chance'],
          },
        ]),
    {
      name: 'Truth inside the interval',
      value: share((finer ?? intervals).coverage),
      details: [
        ...confidenceLines(finer ? finer.coverageConfidence : confidence.coverage, share),
        'The aim is 90%',
        `The interval’s mean width: ${width}`,
      ],
    },
    ...(finding ? [findingFigure(finding)] : []),
    ...(unfamiliar
      ? [
          {
            name: 'Unfamiliar',
            value: counted(unfamiliar, 'picture'),
            details: ['The figures include their best guesses'],
          },
        ]
      : []),
  ];
}

/**
 * The few that matter most, each with its 95% confidence interval and beside that of always answering the median. An
 * adapted model's also stand beside those that it had before.
 */
export function mainFigures(
  evaluation: Evaluation & Pick<Report, 'adapted' | 'compared'>,
  metric: Metric,
  scale: Scale,
): ShownFigure[] {
  if (evaluation.compared) {
    const { agreement, confidence } = evaluation.compared;
    return [{ name: PAIRS, value: share(agreement), details: [confidenceText(confidence, share), 'Guessing: 50%'] }];
  }
  const figures = ownFigures(evaluation, metric, scale);
  if (!evaluation.adapted) return figures;
  const before = ownFigures(evaluation.adapted.before, metric, scale);
  return figures.map((figure, i) => ({
    ...figure,
    details: [`Before adapting: ${before[i].value}`, ...figure.details],
  }));
}

/** An adapted model's main figures beside those that it had. None, where no picture was left to validate it. */
export function figuresBeforeAndAfter(report: Report, scale: Scale): [name: string, before: string, after: string][] {
  if (!report.adapted || report.adapted.groups < 2) return [];
  const [before, after] = [report.adapted.before, report].map((each) => ownFigures(each, 'mae', scale));
  return after.map(({ name, value }, i) => [name, before[i].value, value]);
}

export function allFigures(
  { figures, baseline, inUnit, compared }: Evaluation & Pick<Report, 'compared'>,
  scale: Scale,
): [name: string, own: string, guess: string][] {
  if (compared) return [[PAIRS, share(compared.agreement), share(0.5)]];
  const step = stepOf(scale);
  const distance: Format = (levels) => twoDecimals(step.size * levels);
  // The main figure is then that of the finer estimate, so the two need different names.
  const isRounded = inUnit && twoDecimals(inUnit.mae) !== distance(figures.mae);
  const rows: [string, Exclude<keyof Figures, 'confusion'>, Format][] = [
    [namedInUnit(isRounded ? 'Mean error after rounding' : 'Mean error', step.unit), 'mae', distance],
    ['Mean error with all labels counting alike', 'macroMae', distance],
    [namedInUnit('Root mean squared error', step.unit), 'rmse', distance],
    ['Exactly right', 'accuracy', share],
    [`Off by at most ${stepText(step)}`, 'withinOne', share],
    [KAPPA, 'kappa', twoDecimals],
    ['Rank correlation (Spearman)', 'spearman', twoDecimals],
  ];
  return rows.map(([name, key, format]) => [name, format(figures[key]), format(baseline[key])]);
}
