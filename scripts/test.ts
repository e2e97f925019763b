/** Runs every check, even after one fails, and ends with the count of them all. `--journeys` adds Firefox and WebKit. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { parseArgs } from 'node:util';
import pLimit from 'p-limit';

const REPORTS = '.cache/reports';
const count = { passed: 0, failed: 0, skipped: 0 };

/** A command that runs beside another prints all at once when it ends, so that their lines do not mix. */
async function run(command: string, { alone = false, env = {} } = {}): Promise<boolean> {
  const started = Date.now();
  const output: Buffer[] = [];
  console.log(`\n> ${command}`);
  const child = spawn(command, {
    shell: true,
    stdio: alone ? 'inherit' : ['ignore', 'pipe', 'pipe'],
    env: { ...process.env, ...env },
  });
  for (const stream of [child.stdout, child.stderr]) stream?.on('data', (chunk: Buffer) => output.push(chunk));
  const [status] = (await once(child, 'close')) as [number | null];
  const seconds = Math.round((Date.now() - started) / 1000);
  console.log(
    `\n< ${command}: ${status === 0 ? 'ok' : 'FAILED'}, in ${seconds} s\n${Buffer.concat(output).toString()}`,
  );
  return status === 0;
}

async function check(command: string): Promise<boolean> {
  const passed = await run(command);
  count[passed ? 'passed' : 'failed']++;
  return passed;
}

/** A runner that fails without a failed test, or leaves no report, counts as one failure. */
function tally<T>(succeeded: boolean, file: string, read: (report: T) => typeof count): void {
  const found = existsSync(file)
    ? read(JSON.parse(readFileSync(file, 'utf8')) as T)
    : { passed: 0, failed: 1, skipped: 0 };
  count.passed += found.passed;
  count.failed += Math.max(found.failed, succeeded ? 0 : 1);
  count.skipped += found.skipped;
}

async function vitest(): Promise<void> {
  const file = `${REPORTS}/unit.json`;
  // By default it leaves one core idle.
  tally<Record<'numPassedTests' | 'numFailedTests' | 'numTotalTests', number>>(
    await run(`vitest run --maxWorkers=100% --reporter=default --reporter=json --outputFile.json=${file}`),
    file,
    ({ numPassedTests: passed, numFailedTests: failed, numTotalTests }) => ({
      passed,
      failed,
      skipped: numTotalTests - passed - failed,
    }),
  );
}

async function playwright(command: string, name: string): Promise<void> {
  const file = `${REPORTS}/${name}.json`;
  tally<{ stats: Record<'expected' | 'unexpected' | 'flaky' | 'skipped', number> }>(
    await run(`${command} --reporter=list,json`, { alone: true, env: { PLAYWRIGHT_JSON_OUTPUT_FILE: file } }),
    file,
    ({ stats }) => ({ passed: stats.expected, failed: stats.unexpected + stats.flaky, skipped: stats.skipped }),
  );
}

const { values } = parseArgs({ options: { journeys: { type: 'boolean' } } });
rmSync(REPORTS, { recursive: true, force: true });
mkdirSync(REPORTS, { recursive: true });

// Two steps run at a time. Lint needs nothing of the build, and the other checks read files that it writes.
const inTurn = pLimit(2);
const linted = inTurn(check, 'eslint --max-warnings 0');
const built = await inTurn(check, 'npm run build');
const CHECKS = [
  'prettier --check --log-level warn .',
  'tsc',
  'tsc -p tsconfig.browser.json',
  'tsc -p tsconfig.node.json',
  'depcruise app cli lib bench',
];
await Promise.all([linted, inTurn(vitest), inTurn.map(CHECKS, check)]);

// The browsers get every core.
if (built && (await run('tsx scripts/install-browser.ts', { alone: true })))
  await playwright('playwright test', 'browser');
else count.failed++;
if (built && values.journeys) await playwright('npm run test:journeys --', 'journeys');

console.log(`\n${count.passed} passed, ${count.failed} failed${count.skipped > 0 ? `, ${count.skipped} skipped` : ''}`);
process.exitCode = count.failed > 0 ? 1 : 0;
