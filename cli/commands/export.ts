/** `rung export`: a model for another runtime, or as a website. */
import { parse } from 'node:path';
import { Option, type Command } from 'commander';
import { exportModel, exportSite, type ExportFormat } from '../../lib/ordinal';
import { examples, MODEL_HELP, withModel } from '../arguments';
import { UsageError } from '../errors';
import { openOutput, refuseTerminal, writeWhole } from '../output';

interface Flags {
  format: ExportFormat | 'site';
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
  await withModel(source, async (model) => {
    const text = { title: title ?? parse(source).name, description };
    await writeWhole(output, await (format === 'site' ? exportSite(model, text) : exportModel(model, format)));
  });
}

export function addExport(program: Command): void {
  program
    .command('export')
    .summary('export a model for ONNX, for TensorFlow.js or as a website')
    .description('Writes a zip: the model for another runtime with code that uses it, or a finished website.')
    .argument('<model>', MODEL_HELP)
    .addOption(
      new Option('-f, --format <format>', 'what to make').choices(['onnx', 'tfjs', 'site']).makeOptionMandatory(),
    )
    .requiredOption('-o, --output <file>', 'the zip to write')
    .option('--title <text>', "the site's title (default: the model's file name)")
    .option('--description <text>', "the text under the site's title")
    .addHelpText(
      'after',
      examples(`
  rung export ripeness.rung --format onnx -o ripeness-onnx.zip
  rung export ripeness.rung --format site --title "How ripe?" -o site.zip`),
    )
    .action(run);
}
