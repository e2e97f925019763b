/** `rung evaluate`: how well a model does on labelled pictures. */
import { basename, resolve } from 'node:path';
import type { Command } from 'commander';
import {
  evaluateModel,
  type Evaluation,
  type LabelledPicture,
  type Model,
  type Prediction,
  type Problem,
  type Sample,
} from '../../lib/ordinal';
import { worstFirst } from '../../lib/ordinal/basics';
import { REPORT_PICTURES, writeReport } from '../../lib/ordinal/formats';
import { scoredSamples, thumbnailOf } from '../../lib/ordinal/node';
import { counted, share } from '../../lib/ordinal/wording';
import { checkReadable, croppedOption, examples, jobsOption, MODEL_HELP, withModel } from '../arguments';
import { UsageError } from '../errors';
import { figureLines, raterLines } from '../figures';
import { checkSamplesStillThere } from '../inputs';
import { addLabelFlags, listOf, type LabelFlags } from '../labels/flags';
import { readLabelled, withFolders } from '../labels/read';
import { aboutLines } from '../model-flags';
import { openOutput, writeWhole } from '../output';
import { pictureStatus, printable, warn, warnOfProblems, withProgress } from '../terminal';

interface Flags extends LabelFlags {
  output?: string;
  json?: boolean;
  report?: string;
  pictures?: boolean;
  by?: string[];
  cropped?: boolean;
  jobs?: number;
}

interface Measured {
  /** The model, as the command line named it. */
  source: string;
  model: Model;
  evaluation: Evaluation;
  answers: (LabelledPicture & { prediction: Prediction })[];
  problems: readonly Problem[];
}

async function reportOf(measured: Measured, flags: Flags): Promise<Blob> {
  const { source, model, evaluation, answers, problems } = measured;
  const { scale, faces, report, input, region } = model;
  const scored = scoredSamples(scale, answers);
  const pictures = [];
  for (const sample of flags.pictures ? worstFirst(scored).slice(0, REPORT_PICTURES) : []) {
    const jpeg = await thumbnailOf(sample.image as Blob, sample.name, sample.region);
    pictures.push({ ...sample, address: `data:image/jpeg;base64,${jpeg.toString('base64')}` });
  }
  return writeReport({
    title: model.name ?? basename(source, '.rung'),
    about: aboutLines(model),
    model: source === 'age' ? 'the age model' : basename(source),
    date: new Date(),
    ...{ scale, faces, report, evaluation, scored, pictures },
    groupBy: flags.by,
    settings: [
      ['Input size', `${input.width} × ${input.height} pixels`],
      ...(region ? [['Crop region', `${share(region.width)} × ${share(region.height)}`] as const] : []),
    ],
    warnings:
      problems.length > 0 ? [`The figures leave out ${counted(problems.length, 'picture')} that got no answer.`] : [],
  });
}

function checkColumns(wanted: readonly string[], samples: readonly Sample[]): void {
  const known = new Set(samples.flatMap(({ columns = {} }) => Object.keys(columns)));
  const unknown = wanted.find((column) => !known.has(column));
  if (unknown === undefined) return;
  throw new UsageError(`--by names "${unknown}". The table's other columns are: ${[...known].join(', ') || 'none'}.`);
}

async function run(source: string, paths: string[], flags: Flags): Promise<void> {
  const { json, cropped, jobs, verbose } = flags;
  if ((flags.pictures ?? flags.by) && flags.report === undefined)
    throw new UsageError(`${flags.by ? '--by' : '--pictures'} needs --report.`);
  if (flags.report !== undefined && resolve(flags.report) === resolve(flags.output ?? '-'))
    throw new UsageError('--report and the figures need different files.');
  checkReadable(paths);
  const inputs = [source, ...withFolders(paths)];
  const output = openOutput(flags.output, inputs, /^(Measured on |\{"figures":)/);
  const report =
    flags.report === undefined ? undefined : openOutput(flags.report, inputs, /^<!doctype html>/i, '--report');
  await withModel(source, async (model) => {
    const { scale } = model;
    const { samples, background } = await readLabelled(paths, flags, warn, scale);
    checkColumns(flags.by ?? [], samples);
    const status = pictureStatus('Scoring');
    const problems: Problem[] = [];
    const answers: Measured['answers'] = [];
    const evaluation = await withProgress('Scoring', (show) =>
      evaluateModel(model, samples, {
        cropped,
        jobs,
        background,
        onProblem: (problem) => problems.push(problem),
        onPrediction: (sample, prediction) => answers.push({ ...sample, prediction }),
        onProgress: ({ done, total }) => show(status(done, total)),
      }),
    );
    await checkSamplesStillThere(samples, problems);
    warnOfProblems(problems, verbose);
    if (report) await writeWhole(report, await reportOf({ source, model, evaluation, answers, problems }, flags));
    const lines = [
      `Measured on ${evaluation.finding ? counted(evaluation.figures.count, 'box', 'boxes') : counted(evaluation.figures.count, 'picture')}.`,
      ...figureLines(evaluation, scale, model.report.metric),
      ...raterLines(scoredSamples(scale, answers), scale),
      ...aboutLines(model).flatMap((line, i) => (i === 0 ? ['', `The model: ${line}`] : line)),
    ];
    await writeWhole(output, new Blob([json ? JSON.stringify(evaluation) : printable(lines.join('\n')), '\n']));
  });
}

export function addEvaluate(program: Command): void {
  const command = program
    .command('evaluate')
    .summary('measure a model on labelled pictures')
    .description("Scores labelled pictures, and prints the figures. The labels must fit the model's scale.")
    .argument('<model>', MODEL_HELP)
    .argument('<inputs...>', 'folders, zips and label tables')
    .option('-o, --output <file>', 'where to write the figures (default: standard output)')
    .option('--json', 'print an Evaluation as JSON')
    .option('--report <file>', 'also write a report, as one HTML file')
    .option('--by <columns>', 'give the error by these columns of the table in the report, with their values', listOf)
    .option('--pictures', 'show the worst errors in the report, with their names')
    .addOption(croppedOption())
    .addOption(jobsOption())
    .addHelpText(
      'after',
      examples(`
  rung evaluate ripeness.rung checked.zip
  rung evaluate ripeness.rung checked.zip --report ripeness.html --by orchard
  rung evaluate age portraits/ ages.csv --label-column age
  rung evaluate ripeness.rung checked/ --json | jq .figures.mae`),
    )
    .action(run);
  addLabelFlags(command);
}
