/** `rung compare`: whether a new model is better than an old one, on the same labelled pictures. */
import type { Command } from 'commander';
import { evaluateModel, type Model, type Prediction, type Problem, type Sample } from '../../lib/ordinal';
import { scoredSamples } from '../../lib/ordinal/node';
import { checkComparable, compareModels, comparisonText, guessText, type Paired } from '../../lib/ordinal/wording';
import { checkReadable, croppedOption, examples, jobsOption, MODEL_HELP, withModel } from '../arguments';
import { checkSamplesStillThere } from '../inputs';
import { addLabelFlags, type LabelFlags } from '../labels/flags';
import { readLabelled, withFolders } from '../labels/read';
import { aboutLines } from '../model-flags';
import { openOutput, writeWhole } from '../output';
import { aligned, pictureStatus, printable, warn, warnOfProblems, withProgress } from '../terminal';

interface Flags extends LabelFlags {
  output?: string;
  json?: boolean;
  cropped?: boolean;
  jobs?: number;
}

const PICTURES_SHOWN = 10;

/** By row. The labels play no part here, since they may be on the other model's scale. */
async function predictionsOf(model: Model, samples: readonly Sample[], flags: Flags): Promise<Map<number, Prediction>> {
  const { cropped, jobs, verbose } = flags;
  const rows = new Map(samples.map((sample, row) => [{ ...sample, level: 0, value: undefined }, row]));
  const predictions = new Map<number, Prediction>();
  const problems: Problem[] = [];
  const status = pictureStatus('Scoring');
  await withProgress('Scoring', (show) =>
    evaluateModel(model, [...rows.keys()], {
      ...{ cropped, jobs },
      onProblem: (problem) => problems.push(problem),
      onPrediction: (sample, prediction) =>
        predictions.set((rows as Map<unknown, number>).get(sample) as number, prediction),
      onProgress: ({ done, total }) => show(status(done, total)),
    }),
  );
  await checkSamplesStillThere(samples, problems);
  warnOfProblems(problems, verbose);
  return predictions;
}

async function compare(
  models: Record<'old' | 'new', Model>,
  names: Record<'old' | 'new', string>,
  paths: string[],
  flags: Flags,
): Promise<string> {
  const scales = { old: models.old.scale, new: models.new.scale };
  checkComparable(scales);
  const { samples } = await readLabelled(paths, flags, warn, scales.new);
  const [before, after] = [
    await predictionsOf(models.old, samples, flags),
    await predictionsOf(models.new, samples, flags),
  ];
  const answers = samples.flatMap((sample, row) => {
    const [former, prediction] = [before.get(row), after.get(row)];
    return former && prediction ? { ...sample, former, prediction } : [];
  });
  const answered = ({ score, level, estimate }: Prediction): Paired['old'] => ({
    score,
    answer: level,
    estimate: estimate?.value,
  });
  const pairs = scoredSamples(scales.new, answers).map((each) => ({
    ...each,
    old: answered(each.former),
    new: answered(each.prediction),
  }));
  const comparison = compareModels(pairs, scales);
  const differing = comparison.differing.slice(0, PICTURES_SHOWN).map(({ name, level, value, former, prediction }) => ({
    file: name,
    label: scales.new.unit && value !== undefined ? `${value} ${scales.new.unit}` : scales.new.levels[level].label,
    old: guessText(former, scales.old),
    new: guessText(prediction, scales.new),
  }));
  if (flags.json) return JSON.stringify({ ...comparison, differing });
  return printable(
    [
      ...comparisonText(comparison, names),
      'This holds only if neither model was trained on, or adapted to, these pictures or their subjects.',
      ...(differing.length > 0
        ? ['', ...aligned([['They differ most on', 'Label', 'Old', 'New'], ...differing.map(Object.values)])]
        : []),
      '',
      ...(['old', 'new'] as const).flatMap((side) => aboutLines(models[side]).map((line) => `${names[side]}: ${line}`)),
    ].join('\n'),
  );
}

async function run(old: string, now: string, paths: string[], flags: Flags): Promise<void> {
  checkReadable(paths);
  const output = openOutput(
    flags.output,
    [old, now, ...withFolders(paths)],
    /^(The new model is |No clear difference|Too few pictures|\{"verdict":)/,
  );
  await withModel(old, (former) =>
    withModel(now, async (model) => {
      const text = await compare({ old: former, new: model }, { old, new: now }, paths, flags);
      await writeWhole(output, new Blob([text.trimEnd(), '\n']));
    }),
  );
}

export function addCompare(program: Command): void {
  const command = program
    .command('compare')
    .summary('tell whether a new model is better than an old one')
    .description(
      'Scores labelled pictures with both, and prints the difference in their errors. Give pictures that neither has learned from.',
    )
    .argument('<old>', MODEL_HELP)
    .argument('<new>', 'another')
    .argument('<inputs...>', 'folders, zips and label tables')
    .option('-o, --output <file>', 'where to write the result (default: standard output)')
    .option('--json', 'print it as JSON')
    .addOption(croppedOption())
    .addOption(jobsOption())
    .addHelpText(
      'after',
      examples(`
  rung compare ripeness.rung ripeness-2.rung checked.zip
  rung compare age family.rung portraits/ ages.csv --json | jq .verdict`),
    )
    .action(run);
  addLabelFlags(command);
}
