/** After `npm run build`: writes the npm package's types, and its library, hooks and workers for browsers, to dist/. */
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import { BROWSER_BUNDLE, libraryApart } from './browser-bundle';
import { packageTypes } from './package/types';
import { bundledSources, recordBundles } from './site/bundles';
import { filesUnder } from './site/files';
import { licences } from './site/licences';

const FOLDER = 'dist';
const FILE_LIST = '.cache/bundled-files.js';
const WORKERS = ['worker', 'samples-worker'];

const shared = { ...BROWSER_BUNDLE, minify: false, outdir: FOLDER, plugins: [recordBundles] } satisfies BuildOptions;

/** Resolves the imports that match to a module in scripts/package/. */
function substitute(filter: RegExp, module: string): Plugin {
  const path = resolve('scripts/package', module);
  return { name: module, setup: (bundler) => bundler.onResolve({ filter }, () => ({ path })) };
}

/** The source of `bundledFiles`: each file's path in a built site, and its place in the package as seen from dist/. */
function fileList(): string {
  const binaries = filesUnder('out').filter((path) => /^models\/|^sdk\/.*\.wasm$/.test(path));
  const places = [
    ...[...WORKERS, 'libheif'].map((name) => [`sdk/${name}.js`, `./${name}.js`]),
    ...binaries.map((path) => [path, `../out/${path}`]),
  ];
  const entries = places.map(([path, place]) => `'${path}': new URL('${place}', import.meta.url)`);
  return `export const bundledFiles = () => ({ ${entries.join(', ')} });`;
}

// What the build wrote for Node stays.
for (const name of readdirSync(FOLDER)) if (!['node', 'cli.js'].includes(name)) rmSync(`${FOLDER}/${name}`);
mkdirSync('.cache', { recursive: true });
writeFileSync(FILE_LIST, fileList());
await build({
  ...shared,
  entryPoints: ['lib/ordinal/index.ts'],
  splitting: true,
  plugins: [recordBundles, substitute(/^\.\/assets$/, 'assets.ts')],
  inject: [FILE_LIST],
});
await build({
  ...shared,
  entryPoints: ['lib/embed/react.ts'],
  external: ['react'],
  banner: { js: "'use client';" },
  plugins: [recordBundles, libraryApart('./index.js')],
});
// One file each, because a bundler would rename a worker's chunks or leave them behind.
await build({
  ...shared,
  entryPoints: WORKERS.map((name) => `out/sdk/${name}.js`),
  minify: true,
  inject: ['scripts/package/fetch.ts'],
  plugins: [recordBundles, substitute(/^\.\/libheif-bundle/, 'libheif.ts')],
});
await build({ ...shared, entryPoints: { libheif: 'libheif-js/libheif-wasm/libheif-bundle.mjs' }, minify: true });

writeFileSync(`${FOLDER}/licences.txt`, licences(bundledSources(FOLDER, 'public/sdk')));
for (const [name, text] of Object.entries(packageTypes())) writeFileSync(`${FOLDER}/${name}`, text);
