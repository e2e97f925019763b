/** Runs every check, even after one fails, and ends with the count of them all. `--journeys` adds Firefox and WebKit. */
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { parseArgs } from 'node:util';

const REPORTS = '.cache/reports';
const count = { passed: 0, failed: 0, skipped: 0 };

function run(command: string, env: Record<string, string> = {}): boolean {
  console.log(`\n> ${command}`);
  return spawnSync(command, { shell: true, stdio: 'inherit', env: { ...process.env, ...env } }).status === 0;
}

function check(command: string): boolean {
  const passed = run(command);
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

function playwright(command: string, name: string): void {
  const file = `${REPORTS}/${name}.json`;
  tally<{ stats: Record<'expected' | 'unexpected' | 'flaky' | 'skipped', number> }>(
    run(`${command} --reporter=list,json`, { PLAYWRIGHT_JSON_OUTPUT_FILE: file }),
    file,
    ({ stats }) => ({ passed: stats.expected, failed: stats.unexpected + stats.flaky, skipped: stats.skipped }),
  );
}

const { values } = parseArgs({ options: { journeys: { type: 'boolean' } } });
rmSync(REPORTS, { recursive: true, force: true });
mkdirSync(REPORTS, { recursive: true });
const unit = `${REPORTS}/unit.json`;

const built = check('npm run build');
check('prettier --check --log-level warn .');
check('eslint --max-warnings 0');
check('tsc');
check('depcruise --ignore-known -- app cli lib bench');
tally<Record<'numPassedTests' | 'numFailedTests' | 'numTotalTests', number>>(
  run(`vitest run --reporter=default --reporter=json --outputFile.json=${unit}`),
  unit,
  ({ numPassedTests: passed, numFailedTests: failed, numTotalTests }) => ({
    passed,
    failed,
    skipped: numTotalTests - passed - failed,
  }),
);
if (built && run('tsx scripts/install-browser.ts')) playwright('playwright test', 'browser');
else count.failed++;
if (built && values.journeys) playwright('npm run test:journeys --', 'journeys');

console.log(`\n${count.passed} passed, ${count.failed} failed${count.skipped > 0 ? `, ${count.skipped} skipped` : ''}`);
process.exitCode = count.failed > 0 ? 1 : 0;
