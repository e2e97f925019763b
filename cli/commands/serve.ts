/** `rung` with no command: serves the app, or copies its assets. */
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Command } from 'commander';
import { examples } from '../arguments';
import { causeOf, onFile, UsageError } from '../errors';
import { serve } from '../server';

/** As seen from dist/, where the build writes the command. */
const APP = fileURLToPath(new URL('../out', import.meta.url));

async function serveApp(port: number): Promise<void> {
  const { url } = await serve(APP, port).catch((error: unknown) => {
    throw new Error(`Cannot serve on port ${port}: ${causeOf(error)}. Choose another with --port.`);
  });
  console.log(`Rung is at ${url}`);
}

function copyAssets(folder: string): void {
  for (const name of ['sdk', 'models', 'site']) {
    onFile('write', folder, () => cpSync(join(APP, name), join(folder, name), { recursive: true }));
  }
  console.log(`Copied sdk/, models/ and site/ into ${folder}`);
}

export function addServe(program: Command): void {
  program
    .option('-p, --port <n>', 'the port to serve on; 0 takes any free one (default: $PORT, or 3000)')
    .option('--copy <folder>', 'copy the workers and models into a folder, for configure({ assets })')
    .allowExcessArguments()
    .addHelpText(
      'after',
      examples(`
  rung --port 8080
  rung train photos/ -o ripeness.rung
  rung grade ripeness.rung tonight/ -o grades.csv
  rung evaluate ripeness.rung checked.zip
  rung export ripeness.rung --format onnx -o ripeness-onnx.zip

Exit codes: 0 success, 1 failure, 2 bad usage, 130 interrupted.`),
    )
    .action(async ({ port = process.env.PORT ?? '3000', copy }: { port?: string; copy?: string }) => {
      const [unknown] = program.args;
      if (unknown !== undefined) {
        const names = program.commands.map((command) => command.name());
        throw new UsageError(`"${unknown}" is no command. Choose one of: ${names.join(', ')}.`);
      }
      if (copy !== undefined) return copyAssets(copy);
      if (!/^\d+$/.test(port) || Number(port) > 65_535) {
        throw new UsageError(`"${port}" is no port. Give one from 0 to 65535.`);
      }
      await serveApp(Number(port));
    });
}
