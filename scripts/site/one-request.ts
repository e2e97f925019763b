import { readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { build } from 'esbuild';

/**
 * With splitting, an entry point is a stub that imports its code from a chunk, which costs a first reading a round
 * trip. This moves the code into the entry point, and leaves the chunk as the stub.
 */
export async function makeOneRequest(entry: string): Promise<void> {
  const imported = Array.from(readFileSync(entry, 'utf8').matchAll(/import"(.+?)"/g), ([, path]) => path);
  const main = join(dirname(entry), imported[0]);
  await build({
    entryPoints: [main],
    outfile: entry,
    bundle: true,
    format: 'esm',
    minify: true,
    plugins: [
      {
        name: 'on-need-stays-apart',
        setup: (bundler) =>
          bundler.onResolve({ filter: /^\./ }, ({ kind }) => (kind === 'dynamic-import' ? { external: true } : null)),
      },
    ],
  });
  writeFileSync(main, `export*from"./${basename(entry)}";\n`);
}
