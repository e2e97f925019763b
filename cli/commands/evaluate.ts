/** `rung evaluate`: how well a model does on labelled pictures. */
import type { Command } from 'commander';
import { evaluateModel, type Problem } from '../../lib/ordinal';
import { counted } from '../../lib/ordinal/wording';
import { checkReadable, croppedOption, examples, jobsOption, MODEL_HELP, withModel } from '../arguments';
import { figureLines } from '../figures';
import { addLabelFlags, type LabelFlags } from '../labels/flags';
import { readLabelled } from '../labels/read';
import { openOutput, writeWhole } from '../output';
import { pictureStatus, printable, warn, warnOfProblems, withProgress } from '../terminal';

interface Flags extends LabelFlags {
  output?: string;
  json?: boolean;
  cropped?: boolean;
  jobs?: number;
}

async function run(source: string, paths: string[], flags: Flags): Promise<void> {
  const { json, cropped, jobs, verbose } = flags;
  checkReadable(paths);
  const output = openOutput(flags.output, [source, ...paths]);
  await withModel(source, async (model) => {
    const { scale } = model;
    const { samples } = await readLabelled(paths, flags, warn, scale);
    const status = pictureStatus('Scoring');
    const problems: Problem[] = [];
    const evaluation = await withProgress('Scoring', (show) =>
      evaluateModel(model, samples, {
        cropped,
        jobs,
        onProblem: (problem) => problems.push(problem),
        onProgress: ({ done, total }) => show(status(done, total)),
      }),
    );
    warnOfProblems(problems, verbose);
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
    .addOption(croppedOption())
    .addOption(jobsOption())
    .addHelpText(
      'after',
      examples(`
  rung evaluate ripeness.rung checked.zip
  rung evaluate age portraits/ ages.csv --label-column age
  rung evaluate ripeness.rung checked/ --json | jq .figures.mae`),
    )
    .action(run);
  addLabelFlags(command);
}
