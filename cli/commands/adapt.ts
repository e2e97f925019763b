/** `rung adapt`: a model, corrected toward a few labelled pictures. */
import type { Command } from 'commander';
import { checkReadable, croppedOption, examples, MODEL_HELP, wholeNumber, withModel } from '../arguments';
import { finishModel, openModelOutputs, PREDICTIONS_FLAG } from '../finish-model';
import { checkSamplesStillThere } from '../inputs';
import { addLabelFlags, type LabelFlags } from '../labels/flags';
import { readLabelled, withFolders } from '../labels/read';
import { addModelFlags, ruleOptions, type ModelFlags } from '../model-flags';
import { pictureStatus, warn, withProgress } from '../terminal';

interface Flags extends LabelFlags, ModelFlags {
  output: string;
  predictions?: string;
  cropped?: boolean;
  seed?: number;
}

async function run(source: string, paths: string[], flags: Flags): Promise<void> {
  const { cropped, seed } = flags;
  checkReadable(paths);
  const outputs = openModelOutputs(flags, [source, ...withFolders(paths)]);
  await withModel(source, async (model) => {
    const rule = ruleOptions(flags, model.scale);
    const { samples } = await readLabelled(paths, flags, outputs.say, model.scale);
    const status = pictureStatus('Adapting');
    const adapted = await withProgress('Adapting', (show) =>
      model.adapt({ samples, cropped, seed, onProgress: ({ done, total }) => show(status(done, total)) }),
    );
    try {
      await checkSamplesStillThere(samples, adapted.details?.problems ?? []);
      const { name = adapted.name, note = adapted.note } = flags;
      await finishModel(adapted, samples, { name, note, rule }, outputs, flags.verbose);
    } finally {
      adapted.dispose();
    }
    if (model.savedRule && !rule)
      warn(
        `warning: the rule of ${source} does not hold for the new model, which has none. Give --at-least or --at-most to set one.`,
      );
  });
}

export function addAdapt(program: Command): void {
  const command = program
    .command('adapt')
    .summary('correct a model toward a few labelled pictures')
    .description(
      "Writes a new model on the same scale, and prints its figures beside those that it had. The labels must fit the model's scale.",
    )
    .argument('<model>', MODEL_HELP)
    .argument('<inputs...>', 'folders, zips and label tables')
    .requiredOption('-o, --output <file>', 'the .rung file to write')
    .option(...PREDICTIONS_FLAG)
    .option('--seed <n>', 'the same seed gives the same model (default: 0)', wholeNumber(0))
    .addOption(croppedOption())
    .addHelpText(
      'after',
      examples(`
  rung adapt ripeness.rung other-shed/ -o ripeness-shed.rung
  rung adapt age family/ ages.csv -o family.rung`),
    )
    .action(run);
  addLabelFlags(addModelFlags(command));
}
