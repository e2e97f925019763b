/**
 * After `npm run build`: packs the package and installs the tarball outside the checkout, to train and grade under Node
 * and to use the hooks in React apps. It needs the npm registry.
 */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { run, useUnderNode } from './node-checks';
import { useInReactApps } from './react-checks';
import { table } from './table';

const folder = mkdtempSync(join(tmpdir(), 'rung-tarball-'));
const project = join(folder, 'node');
try {
  run('.', 'npm', 'run', 'build:package');
  // The `prepare` script would build the app again.
  const tarball = join(folder, run('.', 'npm', 'pack', '--silent', '--ignore-scripts', '--pack-destination', folder));
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), JSON.stringify({ private: true }));
  run(project, 'npm', 'install', '--no-audit', '--no-fund', tarball);
  const row = table('The installed tarball', ['command', 'what it answered']);
  await useUnderNode(project, row);
  await useInReactApps(folder, tarball, row);
} finally {
  rmSync(folder, { recursive: true });
}
