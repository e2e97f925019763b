/** Runs the built command, as a shell would. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { afterAll } from 'vitest';

const COMMAND = resolve('dist/cli.js');

/** A folder for a test file, and ways to run things in it. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'rung-cli-'));
  const children: ReturnType<typeof spawn>[] = [];
  afterAll(() => {
    for (const child of children) child.kill('SIGKILL');
    rmSync(folder, { recursive: true });
  });

  function launch(program: string, words: string[]) {
    const child = spawn(program, words, { cwd: folder, stdio: ['ignore', 'pipe', 'pipe'] });
    children.push(child);
    const ended = Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]).then(
      ([[code, signal], stdout, stderr]) => ({ code: code ?? signal, stdout, stderr }),
    );
    /** Waits until the program has come so far. */
    async function reaches(point: () => boolean) {
      while (!point()) {
        if (child.exitCode !== null) throw new Error(`It ended first: ${JSON.stringify(await ended)}`);
        await setTimeout(5);
      }
    }
    return { child, ended, reaches };
  }

  const start = (line: string) => launch(process.execPath, [COMMAND, ...line.split(' ')]);
  return {
    at: (path: string) => join(folder, path),
    start,
    rung: (line: string) => start(line).ended,
    shell: (line: string) =>
      launch('bash', ['-o', 'pipefail', '-c', `rung() { "${process.execPath}" "${COMMAND}" "$@"; }; ${line}`]).ended,
  };
}
