/** `rung evaluate`: how well a model does on labelled pictures. */
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { evaluateModel, type LabelledPicture, type Prediction, type Problem } from '../../lib/ordinal';
import { counted } from '../../lib/ordinal/wording';
import { checkReadable, croppedOption, examples, jobsOption, MODEL_HELP, withModel } from '../arguments';
import { UsageError } from '../errors';
import { figureLines } from '../figures';
import { addLabelFlags, type LabelFlags } from '../labels/flags';
import { readLabelled } from '../labels/read';
import { openOutput, writeWhole } from '../output';
import { reportOf } from '../report';
import { pictureStatus, printable, warn, warnOfProblems, withProgress } from '../terminal';

interface Flags extends LabelFlags {
  output?: string;
  json?: boolean;
  report?: string;
  pictures?: boolean;
  cropped?: boolean;
  jobs?: number;
}

async function run(source: string, paths: string[], flags: Flags): Promise<void> {
  const { json, cropped, jobs, verbose } = flags;
  if (flags.pictures && flags.report === undefined) throw new UsageError('--pictures needs --report.');
  if (flags.report !== undefined && resolve(flags.report) === resolve(flags.output ?? '-'))
    throw new UsageError('--report and the figures need different files.');
  checkReadable(paths);
  const output = openOutput(flags.output, [source, ...paths]);
  const report = flags.report === undefined ? undefined : openOutput(flags.report, [source, ...paths], '--report');
  await withModel(source, async (model) => {
    const { scale } = model;
    const { samples } = await readLabelled(paths, flags, warn, scale);
    const status = pictureStatus('Scoring');
    const problems: Problem[] = [];
    const answers: (LabelledPicture & { prediction: Prediction })[] = [];
    const evaluation = await withProgress('Scoring', (show) =>
      evaluateModel(model, samples, {
        cropped,
        jobs,
        onProblem: (problem) => problems.push(problem),
        onPrediction: (sample, prediction) => report && answers.push({ ...sample, prediction }),
        onProgress: ({ done, total }) => show(status(done, total)),
      }),
    );
    warnOfProblems(problems, verbose);
    if (report) await writeWhole(report, await reportOf({ source, model, evaluation, answers, problems }, flags));
    const lines = [
      `Measured on ${counted(evaluation.figures.count, 'picture')}.`,
      ...figureLines(evaluation, scale, model.report.metric),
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
    .option('--pictures', 'show the worst errors in the report, with their names')
    .addOption(croppedOption())
    .addOption(jobsOption())
    .addHelpText(
      'after',
      examples(`
  rung evaluate ripeness.rung checked.zip
  rung evaluate ripeness.rung checked.zip --report ripeness.html
  rung evaluate age portraits/ ages.csv --label-column age
  rung evaluate ripeness.rung checked/ --json | jq .figures.mae`),
    )
    .action(run);
  addLabelFlags(command);
}
