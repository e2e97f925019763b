/** A model's figures as one HTML file, which runs no script and loads nothing. */
import { fileNameOf } from '../dataset/paths/path';
import { markup, type Content, type Markup } from '../files/html';
import { sum } from '../math/numbers';
import type { ScoredSample } from '../math/scored';
import type { Evaluation, Metric, Report, Scale } from '../math/types';
import { counted, grouped } from '../text/amounts';
import { changeTable } from '../text/changes';
import { countBetween, errorsByGroup, groupLevels } from '../text/confusion';
import { allFigures, mainFigures } from '../text/figures';
import { kindOf, METRICS } from '../text/metric-text';
import { isWarning, methodText, summarize } from '../text/summary';
import { answerPlot, hasAnswerPlot, PLOT_NOTE } from './answer-plot';
import { errorsByColumn, groupTable, groupVerdict } from './groups';
import { STYLE } from './style';

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

export interface ReportContents {
  title: string;
  /** The model's name, such as `run 2`. */
  model: string;
  date: Date;
  /** What the model says of itself. */
  about?: readonly string[];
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

function methodOf({ report, evaluation }: ReportContents): string[] {
  const made = report.adapted ? 'adapted with Rung to' : 'trained with Rung on';
  const trained = `The model was ${made} ${counted(sum(report.counts), 'picture')}.`;
  const measured = evaluation
    ? `It was then measured on ${counted(evaluation.figures.count, 'labelled picture')}. Nothing checked that these, or their subjects, were new to it; if they were not, the figures are too good.`
    : methodText(report);
  const how = report.adapted ? ' Its network is unchanged: adapting only corrects its answers.' : '';
  return [
    `${trained}${how} ${measured}`,
    'Each 95% confidence interval comes from drawing the pictures again at random, with those of one subject kept together. “Guessing” always answers the median label of the training pictures.',
  ];
}

function limitsOf({ report, evaluation, faces }: ReportContents): string[] {
  const notes = report.notes.filter(isWarning).map(({ message }) => (evaluation ? `In training: ${message}` : message));
  return [
    ...notes,
    'The figures hold for pictures like these. Another camera, place, light or population may do worse, so check some from there.',
    'The error is measured against the labels. Where a label is wrong, so is its error.',
    ...(faces ? ['A model of faces is not fit for age checks or for decisions about people.'] : []),
  ];
}

function settingsOf({ report, faces, settings = [] }: ReportContents): (readonly [string, string])[] {
  const { metric, effort, stage, seed } = report;
  // An adapted model's report keeps these of its base.
  if (report.adapted) return [...settings, ['Seed', String(seed)]];
  return [
    ['Goal', METRICS[kindOf(metric)].goal],
    ['Effort', effort],
    ['Network', `${faces ? 'for faces' : 'general'}, ${stage === 'quick' ? 'not fine-tuned' : 'fine-tuned'}`],
    ...settings,
    ['Seed', String(seed)],
  ];
}

function table(label: string, columns: readonly string[], rows: readonly (readonly Content[])[]): Markup {
  return markup`<div class="table" role="group" aria-label="${label}" tabindex="0"><table>
<thead><tr>${columns.map((column) => markup`<th scope="col">${column}</th>`)}</tr></thead>
<tbody>${rows.map(([head, ...cells]) => markup`<tr><th scope="row">${head}</th>${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>`)}</tbody>
</table></div>`;
}

function section(title: string, ...contents: Content[]): Markup {
  return markup`<section><h2>${title}</h2>${contents}</section>\n`;
}

function paragraph(text: string): Markup {
  return markup`<p>${text}</p>`;
}

function figures(evaluation: Evaluation, metric: Metric, scale: Scale): Markup {
  const cards = mainFigures(evaluation, metric, scale).map(
    ({ name, value, details }) =>
      markup`<div><dt>${name}</dt><dd class="value">${value}</dd>${details.map((text) => markup`<dd>${text}</dd>`)}</div>`,
  );
  return markup`<p class="headline">${summarize(evaluation, scale)}</p><dl class="figures">${cards}</dl>`;
}

function counts({ report, scale }: ReportContents, { confusion }: Evaluation['figures']): Markup {
  const rows = groupLevels(scale.levels).map((group) => ({
    label: group.label,
    trained: sum(report.counts.slice(group.from, group.to + 1)),
    measured: countBetween(confusion, group),
  }));
  const most = Math.max(1, ...rows.map(({ measured }) => measured));
  return table(
    'Pictures by label',
    ['Label', 'In training', 'Measured on', 'Spread of those measured'],
    rows.map(({ label, trained, measured }) => [
      label,
      grouped(trained),
      grouped(measured),
      markup`<span class="bar" style="width: ${((100 * measured) / most).toFixed(1)}%"></span>`,
    ]),
  );
}

function confusionMatrix({ confusion }: Evaluation['figures'], scale: Scale): Markup {
  const groups = groupLevels(scale.levels);
  const rows = groups.map((truths) => {
    const cells = groups.map((answers) => {
      const count = countBetween(confusion, truths, answers);
      const strength = count && 0.06 + (0.3 * count) / countBetween(confusion, truths);
      const colour = truths === answers ? '11 102 85' : '173 42 32';
      return markup`<td style="background: rgb(${colour} / ${strength.toFixed(2)})">${grouped(count)}</td>`;
    });
    return markup`<tr><th scope="row">${truths.label}</th>${cells}</tr>`;
  });
  return markup`<p>Rows are the labels, and columns the model’s answers.</p>
<div class="table" role="group" aria-label="Confusion matrix" tabindex="0"><table class="confusion">
<thead><tr><td></td>${groups.map(({ label }) => markup`<th scope="col" style="width: ${(85 / groups.length).toFixed(1)}%">${label}</th>`)}</tr></thead>
<tbody>${rows}</tbody></table></div>`;
}

function byGroup({ scored, scale, groupBy = [] }: ReportContents): Content {
  const tables = groupBy.map((column) => {
    const errors = errorsByColumn(scored, column, scale);
    const { columns: headings, rows } = groupTable(errors);
    return markup`<h3>${column}</h3>${paragraph(groupVerdict(errors))}${table(`Error by ${column}`, headings, rows)}`;
  });
  return tables.length > 0 && section('Error by group', tables);
}

/** The example is drawn, unless the report may show pictures. */
function changes({ report, scale, pictures = [] }: ReportContents): Content {
  const found = changeTable(report, scale);
  if (!found) return false;
  const rows = found.rows.map(
    ({ look: { filter = 'none', transform = 'none', veil = 'none' }, cells: [name, ...rest] }) => [
      markup`<span class="example"><i style="filter: ${filter}; transform: ${transform}"></i><b style="background: ${veil}"></b></span>${name}`,
      ...rest,
    ],
  );
  const own = pictures.at(-1)?.address;
  return section(
    'In other light',
    paragraph(found.summary),
    markup`<div class="changes"${own !== undefined && markup` style="--example: url(${own}) center / cover"`}>${table('Error by change', found.columns, rows)}</div>`,
    markup`<p class="muted">${found.method}</p>`,
  );
}

function worstErrors({ pictures = [], scale: { levels } }: ReportContents): Content {
  const cards = pictures.map(
    ({ name, address, truth, answer }) =>
      markup`<figure><img alt="" src="${address}"><figcaption>${fileNameOf(name)}<br>Labelled <b>${levels[truth].label}</b>, answered <b>${levels[answer].label}</b></figcaption></figure>`,
  );
  return cards.length > 0 && section('The worst errors', markup`<div class="pictures">${cards}</div>`);
}

export function writeReport(contents: ReportContents): Blob {
  const { title, model, date, scale, report, test, scored, warnings = [] } = contents;
  const leading = contents.evaluation ?? report;
  const byLevel = errorsByGroup(leading.figures.confusion, scale);
  const againstLabels = [
    section(
      'All figures',
      table('All figures', ['Figure', 'Model', 'Guessing the median'], allFigures(leading, scale)),
    ),
    hasAnswerPlot(scale) &&
      section(
        'Answer against label',
        markup`<figure>${answerPlot(scored, scale)}<figcaption>${PLOT_NOTE}</figcaption></figure>`,
      ),
    section(
      'Error by label',
      table('Error by label', byLevel.columns, byLevel.rows),
      confusionMatrix(leading.figures, scale),
    ),
    byGroup(contents),
    changes(contents),
  ];
  const sections = [
    section('The data', counts(contents, leading.figures)),
    section('How the figures were obtained', methodOf(contents).map(paragraph)),
    // Labels that were cut from a ranking would flatter the model.
    (contents.evaluation !== undefined || !report.compared) && againstLabels,
    test &&
      section(
        'The test set',
        paragraph(`Measured on ${counted(test.figures.count, 'test picture')}, which took no part in training.`),
        figures(test, report.metric, scale),
      ),
    worstErrors(contents),
    section('Limits', markup`<ul>${limitsOf(contents).map((text) => markup`<li>${text}</li>`)}</ul>`),
    section('Settings', table('Settings', ['Setting', 'Value'], settingsOf(contents))),
  ];
  const page = markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}: report</title>
${STYLE}
</head>
<body><main>
<h1 dir="auto">${title}</h1>
<p class="muted">A report on ${model}, written by Rung on ${date.toLocaleDateString('en-GB', { dateStyle: 'long' })}.</p>
${contents.about?.map(paragraph) ?? []}
${warnings.map((text) => markup`<p class="warning">${text}</p>`)}
${figures(leading, report.metric, scale)}
${sections}
</main></body>
</html>
`;
  return new Blob([page.markup], { type: 'text/html' });
}
