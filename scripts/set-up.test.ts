import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import semver from 'semver';
import { expect, test } from 'vitest';

test('every locked package runs on the oldest Node that we name', () => {
  const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
  const oldest = semver.minVersion(packages[''].engines.node);
  const refusing = Object.keys(packages).filter(
    (path) => !semver.satisfies(oldest, packages[path].engines?.node ?? '*'),
  );
  expect(refusing).toEqual([]);
});

test('once Next has read our configuration, its telemetry is off', () => {
  const script = `
    await import('./next.config.js');
    const { Telemetry } = await import('next/dist/telemetry/storage.js');
    console.log(new Telemetry({ distDir: '.cache/telemetry', skipNotify: true }).isEnabled);`;
  // In CI, Next keeps the choice in distDir, so none that this user has made counts.
  const env = { ...process.env, NEXT_TELEMETRY_DISABLED: '', CI: 'true' };
  expect(String(execFileSync(process.execPath, ['--input-type=module', '-e', script], { env })).trim()).toBe('false');
});

test('a checkout with Git for Windows’ settings has the same bytes', () => {
  const cwd = mkdtempSync(join(tmpdir(), 'rung-checkout-'));
  const git = (...words) => execFileSync('git', ['-c', 'core.autocrlf=true', ...words], { cwd, stdio: 'ignore' });
  const files = ['.gitattributes', '.ci/run', 'lib/ordinal/index.ts', 'public/models/age.rung'];
  for (const file of files) cpSync(file, join(cwd, file));
  git('init');
  git('add', '.');
  git('checkout-index', '--all', '--prefix=copy/');
  for (const file of files) expect(readFileSync(join(cwd, 'copy', file)).equals(readFileSync(file)), file).toBe(true);
  rmSync(cwd, { recursive: true });
});
