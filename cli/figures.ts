/** The library's figures as lines of text, in the user's own labels and unit. */
import { summarize, type Evaluation, type Metric, type Report, type Sample, type Scale } from '../lib/ordinal';
import type { ScoredSample } from '../lib/ordinal/basics';
import {
  agreementAmong,
  agreementFigures,
  allFigures,
  changeTable,
  counted,
  errorsByGroup,
  mainFigures,
  methodText,
  raterTable,
  type ShownFigure,
} from '../lib/ordinal/wording';
import { aligned } from './terminal';

const RATERS_SHOWN = 10;

function figureLine({ name, value, details }: ShownFigure): string {
  return `${name}: ${value}. ${details.join('. ')}.`;
}

export function figureLines(evaluation: Evaluation & Pick<Report, 'compared'>, scale: Scale, metric: Metric): string[] {
  const { columns, rows } = errorsByGroup(evaluation.figures.confusion, scale);
  const tables = [
    [['Figure', 'Model', 'Guessing the median'], ...allFigures(evaluation, scale)],
    [columns, ...rows],
  ];
  return [
    summarize(evaluation, scale),
    '',
    ...mainFigures(evaluation, metric, scale).map(figureLine),
    ...(evaluation.compared ? [] : tables.flatMap((table) => ['', ...aligned(table)])),
  ];
}

/** Where a table gave several raters' labels: their agreement, with the model as one more. */
export function raterLines(answers: readonly (ScoredSample & Pick<Sample, 'ratings'>)[], scale: Scale): string[] {
  const agreement = agreementAmong(
    answers.map(({ ratings = [], answer, subject }) => ({ votes: ratings, answer, subject })),
    scale.levels.length,
  );
  if (agreement.count === 0) return [];
  const { columns, rows } = raterTable(agreement, agreement.raters.slice(0, RATERS_SHOWN));
  return ['', ...agreementFigures(agreement).map(figureLine), '', ...aligned([columns, ...rows])];
}

export function reportLines(report: Report, scale: Scale, raters: readonly string[]): string[] {
  const { metric, test, notes } = report;
  const testLines = test && [
    '',
    `On the test set, of ${counted(test.figures.count, 'picture')}:`,
    ...figureLines(test, scale, metric),
  ];
  const changes = changeTable(report, scale);
  return [
    methodText(report),
    ...figureLines(report, scale, metric),
    ...raters,
    ...(changes ? ['', changes.summary, ...aligned([changes.columns, ...changes.rows.map(({ cells }) => cells)])] : []),
    ...(testLines ?? []),
    ...(notes.length > 0 ? ['', 'Advice:', ...notes.map(({ message }) => `- ${message}`)] : []),
  ];
}
