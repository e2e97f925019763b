#!/usr/bin/env node
/** The `rung` command of the installed package. The build writes it to dist/, beside the app in out/. */
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { messageOf } from '../lib/ordinal/math/errors';
import { serve } from './server';

const APP = fileURLToPath(new URL('../out', import.meta.url));
const USAGE = `Usage:
  rung [--port N]      serve the app on this computer, on port 3000 unless told; 0 takes any free port
  rung --copy FOLDER   copy the workers and models into FOLDER, for configure({ assets })`;

async function serveApp(port: string): Promise<void> {
  if (!/^\d+$/.test(port) || Number(port) > 65_535) throw new Error(`"${port}" is no port. Give one from 0 to 65535.`);
  const { url } = await serve(APP, Number(port)).catch((error: unknown) => {
    throw new Error(`Cannot serve on port ${port}: ${messageOf(error)}. Choose another with --port.`);
  });
  console.log(`Rung is at ${url}`);
}

function copyAssets(folder: string): void {
  for (const name of ['sdk', 'models', 'site']) cpSync(join(APP, name), join(folder, name), { recursive: true });
  console.log(`Copied sdk/, models/ and site/ into ${folder}`);
}

try {
  const { values } = parseArgs({
    options: {
      port: { type: 'string', short: 'p', default: process.env.PORT ?? '3000' },
      copy: { type: 'string' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (values.help) console.log(USAGE);
  else if (values.copy !== undefined) copyAssets(values.copy);
  else await serveApp(values.port);
} catch (error) {
  console.error(`${messageOf(error)}\n\n${USAGE}`);
  process.exitCode = 1;
}
