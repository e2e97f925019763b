/** Gathers the licences that must travel with bundled code. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

function licenceOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
    .map((file) => readFileSync(join(folder, file), 'utf8').trim());
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}

/** Rung's own notice and licence, then those of each package that one of the source files belongs to. */
export function licences(sources: readonly string[]): string {
  const packages = new Set(
    sources.flatMap((path) => path.match(/node_modules\/(.*node_modules\/)?(@[^/]+\/)?[^/]+/)?.[0] ?? []),
  );
  const own = ['NOTICE', 'LICENSE'].filter(existsSync).map((file) => readFileSync(file, 'utf8').trim());
  return [...own, ...[...packages].sort().map(licenceOf)].join(`\n\n${'='.repeat(80)}\n\n`) + '\n';
}
