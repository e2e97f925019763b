/** `rung train`: from labelled pictures to a model file. */
import { existsSync, readFileSync, statSync } from 'node:fs';
import { InvalidArgumentError, Option, type Command } from 'commander';
import {
  clearWorkspace,
  readSamples,
  train,
  type Augmentation,
  type Box,
  type Metric,
  type Model,
  type Progress,
  type TrainOptions,
} from '../../lib/ordinal';
import { onDisk, openFile } from '../../lib/ordinal/node';
import { isBackup } from '../../lib/studio/node';
import { checkReadable, croppedOption, examples, jobsOption, wholeNumber } from '../arguments';
import { onFile, UsageError } from '../errors';
import { openExtraBackbone } from '../extra-backbone';
import { finishModel, openModelOutputs, PREDICTIONS_FLAG } from '../finish-model';
import { checkSamplesStillThere } from '../inputs';
import { readProject, type ProjectRun } from '../labels/backup';
import { addLabelFlags, type LabelFlags } from '../labels/flags';
import { readLabelled, withFolders } from '../labels/read';
import { addModelFlags, ruleOptions, type ModelFlags } from '../model-flags';
import { warn, withExitNote, withProgress } from '../terminal';

type Settings = Pick<
  TrainOptions,
  'effort' | 'metric' | 'seed' | 'backbone' | 'cropped' | 'region' | 'inputSize' | 'augmentation' | 'jobs'
>;

interface Flags extends LabelFlags, ModelFlags, Settings {
  output: string;
  predictions?: string;
  base?: string;
  extraBackbone?: string;
  unit?: string;
  unlabelled?: string;
}

const METRICS = ['mae', 'accuracy', 'mse', 'qwk', 'macro-mae'] as const;
const AUGMENTATIONS = ['mirror', 'geometry', 'colour', 'sharpness'];
const STAGES: Record<Progress['stage'], string> = {
  loading: 'Loading',
  finder: 'Learning to find the objects',
  features: 'Computing features',
  head: 'Fitting the head',
  'fine-tuning': 'Fine-tuning',
  calibrating: 'Calibrating',
};

function metricOf(text: string): Metric {
  const [, within] = /^within:(\d+)$/.exec(text) ?? [];
  if (within) return { within: Number(within) };
  const [, file] = /^costs:(.+)$/.exec(text) ?? [];
  if (file) return { costs: onFile('read', file, () => JSON.parse(readFileSync(file, 'utf8')) as number[][]) };
  const metric = METRICS.find((name) => name === text);
  if (metric) return metric;
  throw new InvalidArgumentError(`Give ${METRICS.join(', ')}, within:N or costs:FILE.`);
}

function regionOf(text: string): Box {
  const [x, y, width, height] = text.split(',').map(Number);
  if (/^[\d.]+(,[\d.]+){3}$/.test(text) && Math.min(width, height) > 0 && Math.max(x + width, y + height) <= 1.000001) {
    return { x, y, width, height };
  }
  throw new InvalidArgumentError('Give four fractions of a box inside the picture, such as 0.25,0,0.5,1.');
}

function augmentationOf(text: string): Augmentation {
  const kinds = new Set(text === 'none' ? [] : text.split(','));
  const chosen = Object.fromEntries(AUGMENTATIONS.map((kind) => [kind, kinds.delete(kind)]));
  if (kinds.size > 0) throw new InvalidArgumentError(`Give none, or some of ${AUGMENTATIONS.join()}.`);
  return chosen;
}

/** What can change how a model is adapted. */
const ADAPTING_FLAGS = ['seed', 'cropped', 'jobs'];

async function backupAmong(paths: readonly string[]): Promise<string | undefined> {
  for (const path of paths) if (statSync(onDisk(path)).isFile() && (await isBackup(await openFile(path)))) return path;
  return undefined;
}

async function picturesIn(path: string): Promise<TrainOptions['unlabelled']> {
  const { unlabelled } = await readSamples([path], { labels: { from: 'none' } });
  if (unlabelled.length === 0) throw new Error(`No picture was found in ${path}.`);
  return unlabelled;
}

/** The run that the inputs ask for. */
async function readInputs(
  paths: readonly string[],
  flags: Flags,
  given: Partial<TrainOptions>,
  say: (text: string) => void,
): Promise<Omit<ProjectRun, 'adapts'>> {
  const backup = await backupAmong(paths);
  if (backup === undefined) {
    const { samples, scale, background } = await readLabelled(paths, flags, say);
    return {
      samples,
      scale,
      run: (options) => train({ samples, background, scale: { ...scale, unit: flags.unit ?? scale.unit }, ...options }),
    };
  }
  if (paths.length > 1 || Object.keys(flags.reading ?? {}).some((name) => name !== 'order')) {
    throw new UsageError(
      `${backup} has its own pictures and labels. Give it alone, with no flag about labels or tables but --order.`,
    );
  }
  const { adapts, ...project } = await readProject(backup, flags, say);
  if (adapts && (flags.extraBackbone ?? Object.keys(given).find((name) => !ADAPTING_FLAGS.includes(name))))
    throw new UsageError(
      `${backup} adapts a model, which keeps its own goal and network. Leave out the flags for those.`,
    );
  return project;
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const { effort, metric, seed, backbone, cropped, region, inputSize, augmentation, jobs, base } = flags;
  checkReadable([paths, base ?? [], flags.unlabelled ?? []].flat());
  const outputs = openModelOutputs(flags, [...withFolders(paths), ...[base ?? [], flags.extraBackbone ?? []].flat()]);
  const { output } = outputs;

  const settings: Settings = { effort, metric, seed, backbone, cropped, region, inputSize, augmentation, jobs };
  const given: Partial<TrainOptions> = {
    ...Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined)),
    ...(base !== undefined && { base: await openFile(base) }),
    ...(flags.unlabelled !== undefined && { unlabelled: await picturesIn(flags.unlabelled) }),
  };
  const read = await readInputs(paths, flags, given, outputs.say);
  const { name = read.about?.name, note = read.about?.note } = flags;
  const rule = ruleOptions(flags, read.scale) ?? read.about?.rule;
  if (flags.extraBackbone !== undefined) given.extraBackbone = await openExtraBackbone(flags.extraBackbone);
  const workspace = output.kind === 'file' ? output.name : undefined;
  if (workspace && existsSync(`${workspace}.workspace`)) warn(`Going on from the checkpoint in ${workspace}.workspace`);
  const stopper = new AbortController();
  const checkInputs = (model: Model): Promise<void> =>
    checkSamplesStillThere(read.samples, model.details?.problems ?? []);
  const onQuickModel = (quick: Model): void =>
    void checkInputs(quick)
      .catch((error: unknown) => stopper.abort(error))
      .finally(() => quick.dispose());
  const model = await withExitNote(`Interrupted.${workspace ? ' Run the same command again to go on.' : ''}`, () =>
    withProgress(STAGES.loading, (show) =>
      read.run({
        ...given,
        workspace,
        signal: stopper.signal,
        onQuickModel,
        onProgress: ({ stage, ...progress }) => show({ text: STAGES[stage], ...progress }),
      }),
    ),
  );
  try {
    await checkInputs(model);
    await finishModel(model, read.samples, { name, note, rule }, outputs, flags.verbose);
  } finally {
    model.dispose();
  }
  if (workspace) await clearWorkspace(workspace);
}

export function addTrain(program: Command): void {
  const command = program
    .command('train')
    .summary('train a model on labelled pictures')
    .description(
      'Trains a model, and prints its figures and advice. After an interrupt or a kill, the same command goes on from its checkpoint.',
    )
    .argument('<inputs...>', 'folders, zips and label tables, or one .rungproj backup')
    .requiredOption('-o, --output <file>', 'the .rung file to write')
    .addOption(
      new Option('-e, --effort <effort>', 'how long to train; standard by default').choices([
        'quick',
        'standard',
        'thorough',
      ]),
    )
    .option(
      '-m, --metric <metric>',
      `${METRICS.join(', ')}, within:N, or costs:FILE with a JSON matrix (default: mae)`,
      metricOf,
    )
    .option('--seed <n>', 'the same seed gives the same model (default: 0)', wholeNumber(0))
    .option(...PREDICTIONS_FLAG)
    .option('--unit <unit>', "the unit of the labels' numbers, such as years")
    .addOption(
      new Option('--backbone <kind>', '"faces" finds and aligns the largest face').choices(['general', 'faces']),
    )
    .addOption(croppedOption())
    .option('--base <file>', 'a .rung or backbone file to start from')
    .option(
      '--extra-backbone <source>',
      'adds DINOv2: "dinov2" (88 MB, fetched once), its name on Hugging Face, or a folder',
    )
    .option('--unlabelled <folder>', 'pictures from the place of use, whose light the model learns to ignore')
    .option('--region <x,y,w,h>', 'the part of each picture to look at, as fractions', regionOf)
    .option('--input-size <n>', "the side of the network's input, from 64 to 320", wholeNumber(64, 320))
    .option(
      '--augmentation <kinds>',
      `what to ignore: none, or some of ${AUGMENTATIONS.join()} (default: all that the labels allow)`,
      augmentationOf,
    )
    .addOption(jobsOption())
    .addHelpText(
      'after',
      examples(`
  rung train photos/ -o ripeness.rung --order green,ripe,brown
  rung train pictures.zip labels.csv -o severity.rung --effort quick --metric qwk
  rung train portraits/ -o ages.rung --labels "name:001A{02}.jpg" --unit years
  rung train project.rungproj -o model.rung`),
    )
    .action(run);
  addLabelFlags(addModelFlags(command), true);
}
