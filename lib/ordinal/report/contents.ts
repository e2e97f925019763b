/** What a report is made from, and its sentences on method, limits and settings. */
import { sum } from '../math/numbers';
import type { ScoredSample } from '../math/scored';
import type { Evaluation, Report, Scale } from '../math/types';
import { counted } from '../text/amounts';
import { kindOf, METRICS } from '../text/metric-text';
import { isWarning, methodText } from '../text/summary';

export interface ReportContents {
  title: string;
  /** The model's name, such as `run 2`. */
  model: string;
  date: Date;
  scale: Scale;
  faces: boolean;
  /** What training found. */
  report: Report;
  /** Figures on other pictures, which then lead in place of training's own. */
  evaluation?: Evaluation;
  /** Figures on a test set, which follow the leading ones. */
  test?: Evaluation;
  /** The pictures behind the leading figures. */
  scored: readonly ScoredSample[];
  /** The columns of the label table to give the error by. The report holds the values of these alone. */
  groupBy?: readonly string[];
  /** Settings beyond those that `report` holds, by name. */
  settings?: readonly (readonly [string, string])[];
  /** What stands before the figures, such as that labels have changed since. */
  warnings?: readonly string[];
  /** The worst errors, each with a JPEG as a `data:` address. Without them the report shows and names no picture. */
  pictures?: readonly (ScoredSample & { name: string; address: string })[];
}

/** How many of the worst errors a report with pictures shows. */
export const REPORT_PICTURES = 12;

export function methodOf({ report, evaluation }: ReportContents): string[] {
  const made = report.adapted ? 'adapted with Rung to' : 'trained with Rung on';
  const trained = `The model was ${made} ${counted(sum(report.counts), 'picture')}.`;
  const measured = evaluation
    ? `It was then measured on ${counted(evaluation.figures.count, 'labelled picture')}. Nothing checked that these, or their subjects, were new to it; if they were not, the figures are too good.`
    : methodText(report);
  return [
    `${trained} ${measured}`,
    'Each 95% confidence interval comes from drawing the pictures again at random, with those of one subject kept together. “Guessing” always answers the median label of the training pictures.',
  ];
}

export function limitsOf({ report, evaluation, faces }: ReportContents): string[] {
  const notes = report.notes.filter(isWarning).map(({ message }) => (evaluation ? `In training: ${message}` : message));
  return [
    ...notes,
    'The figures hold for pictures like these. Another camera, place, light or population may do worse, so check some from there.',
    'The error is measured against the labels. Where a label is wrong, so is its error.',
    ...(faces ? ['A model of faces is not fit for age checks or for decisions about people.'] : []),
  ];
}

export function settingsOf({ report, faces, settings = [] }: ReportContents): (readonly [string, string])[] {
  const { metric, effort, stage, seed } = report;
  return [
    ['Goal', METRICS[kindOf(metric)].goal],
    ['Effort', effort],
    ['Network', `${faces ? 'for faces' : 'general'}, ${stage === 'quick' ? 'not fine-tuned' : 'fine-tuned'}`],
    ...settings,
    ['Seed', String(seed)],
  ];
}
