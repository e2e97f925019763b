/**
 * Installs the package outside the checkout, from `npm pack` and from a git URL, and uses it as a stranger would. Then
 * tries a build for a sub-path. It takes the committed tree, needs the npm registry, and builds the app three times,
 * so it is no part of `npm test`.
 */
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium, expect } from '@playwright/test';
import { withoutGpu } from '../scripts/testing/no-gpu';
import { run, useUnderNode } from './node-checks';
import { useApp, useExample, useUnderSubPath, whileServing } from './package-checks';
import { table } from './table';

const folder = mkdtempSync(join(tmpdir(), 'rung-package-'));
const clone = join(folder, 'clone');

run('.', 'git', 'clone', '--quiet', '.', clone);
run(clone, 'npm', 'ci', '--no-audit', '--no-fund');
const tarball = join(clone, run(clone, 'npm', 'pack', '--silent'));

const EXAMPLES = [
  { name: 'next', source: 'npm pack', spec: tarball, servers: ['next start', 'next dev'] },
  { name: 'vite', source: 'git URL', spec: `git+${pathToFileURL(clone).href}`, servers: ['vite preview', 'vite dev'] },
];

const browser = await chromium.launch(withoutGpu());
const row = table('The installed package', ['installed from', 'command', 'what it answered']);
for (const { name, source, spec, servers } of EXAMPLES) {
  const project = join(folder, name);
  cpSync(join(clone, 'examples', name), project, { recursive: true });
  run(project, 'npm', 'install', '--no-audit', '--no-fund', spec);
  for (const file of ['dist/licences.txt', 'out/licences.txt']) {
    expect(readFileSync(join(project, 'node_modules/rung', file), 'utf8')).toMatch(/libde265[^]*GNU GENERAL PUBLIC/);
  }
  await useUnderNode(project, (command, answer) => row(source, command, answer));
  // Each example's build checks its types.
  run(project, 'npm', 'run', 'build');
  row(source, 'rung', await whileServing(project, 'rung', browser, useApp));
  for (const server of servers) row(source, server, await whileServing(project, server, browser, useExample));
}
process.env.BASE_PATH = '/some/folder';
run(clone, 'npm', 'run', 'build');
row(
  'the checkout',
  'a build with BASE_PATH',
  await useUnderSubPath(join(clone, 'out'), process.env.BASE_PATH, browser),
);
await browser.close();
rmSync(folder, { recursive: true });
