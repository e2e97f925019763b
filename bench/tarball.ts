/**
 * After `npm run build`: packs the package, installs the tarball outside the checkout, and trains and grades there.
 * It needs the npm registry, for sharp.
 */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { run, useUnderNode } from './node-checks';
import { table } from './table';

const project = mkdtempSync(join(tmpdir(), 'rung-tarball-'));
try {
  run('.', 'npm', 'run', 'build:package');
  // The `prepare` script would build the app again.
  const tarball = run('.', 'npm', 'pack', '--silent', '--ignore-scripts', '--pack-destination', project);
  writeFileSync(join(project, 'package.json'), JSON.stringify({ private: true }));
  run(project, 'npm', 'install', '--no-audit', '--no-fund', `./${tarball}`);
  await useUnderNode(project, table('The installed tarball', ['command', 'what it answered']));
} finally {
  rmSync(project, { recursive: true });
}
