/** `rung export`: a model for another runtime, or as a website. */
import { parse } from 'node:path';
import { Option, type Command } from 'commander';
import { exportModel, exportSite, type ExportFormat, type Model } from '../../lib/ordinal';
import { examples, MODEL_HELP, withModel } from '../arguments';
import { UsageError } from '../errors';
import { aboutLines, addModelFlags, withChanges, type ModelFlags } from '../model-flags';
import { openOutput, refuseTerminal, writeWhole } from '../output';
import { warn } from '../terminal';

interface Flags extends ModelFlags {
  format: ExportFormat | 'site' | 'rung';
  output: string;
  title?: string;
  description?: string;
}

async function run(source: string, { format, title, description, ...flags }: Flags): Promise<void> {
  if (format !== 'site' && (title ?? description) !== undefined) {
    throw new UsageError('--title and --description are for --format site.');
  }
  const output = openOutput(flags.output, [source]);
  refuseTerminal(output);
  function exported(model: Model): Promise<Blob> {
    if (model.savedRule) aboutLines(model).forEach(warn);
    if (format === 'site') return exportSite(model, { title: title ?? model.name ?? parse(source).name, description });
    return format === 'rung' ? model.save() : exportModel(model, format);
  }
  await withModel(source, (model) =>
    withChanges(model, flags, async (changed) => writeWhole(output, await exported(changed))),
  );
}

export function addExport(program: Command): void {
  const command = program
    .command('export')
    .summary('export a model for ONNX, for TensorFlow.js or as a website')
    .description(
      'Writes a zip: the model for another runtime with code that uses it, or a finished website. The format rung gives a copy with another name, note or rule.',
    )
    .argument('<model>', MODEL_HELP)
    .addOption(
      new Option('-f, --format <format>', 'what to make')
        .choices(['onnx', 'tfjs', 'site', 'rung'])
        .makeOptionMandatory(),
    )
    .requiredOption('-o, --output <file>', 'the file to write')
    .option('--title <text>', "the site's title (default: the model's name)")
    .option('--description <text>', "the text under the site's title")
    .addHelpText(
      'after',
      examples(`
  rung export ripeness.rung --format onnx -o ripeness-onnx.zip
  rung export ripeness.rung --format site --title "How ripe?" -o site.zip
  rung export severity.rung --format rung --at-least severe --max-miss 0.05 -o screening.rung`),
    )
    .action(run);
  addModelFlags(command);
}
