/** The library's figures as lines of text, in the user's own labels and unit. */
import { summarize, type Evaluation, type Metric, type Report, type Scale } from '../lib/ordinal';
import { allFigures, changeTable, counted, errorsByGroup, mainFigures, methodText } from '../lib/ordinal/wording';
import { aligned } from './terminal';

export function figureLines(evaluation: Evaluation & Pick<Report, 'compared'>, scale: Scale, metric: Metric): string[] {
  const { columns, rows } = errorsByGroup(evaluation.figures.confusion, scale);
  const tables = [
    [['Figure', 'Model', 'Guessing the median'], ...allFigures(evaluation, scale)],
    [columns, ...rows],
  ];
  return [
    summarize(evaluation, scale),
    '',
    ...mainFigures(evaluation, metric, scale).map(
      ({ name, value, details }) => `${name}: ${value}. ${details.join('. ')}.`,
    ),
    ...(evaluation.compared ? [] : tables.flatMap((table) => ['', ...aligned(table)])),
  ];
}

export function reportLines(report: Report, scale: Scale): string[] {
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
    ...(changes ? ['', changes.summary, ...aligned([changes.columns, ...changes.rows.map(({ cells }) => cells)])] : []),
    ...(testLines ?? []),
    ...(notes.length > 0 ? ['', 'Advice:', ...notes.map(({ message }) => `- ${message}`)] : []),
  ];
}
