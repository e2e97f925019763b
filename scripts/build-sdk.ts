/** Bundles the library, its workers and the custom element into public/sdk/, beside the WASM binaries. */
import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { build, transform, type Plugin } from 'esbuild';
import { apart, BROWSER_BUNDLE, libraryApart } from './browser-bundle';
import { buildKernels } from './build-kernels';
import { recordBundles } from './site/bundles';
import { compileStyles, forShadowRoot } from './site/styles';
import { buildWorkers } from './workers';

const FOLDER = 'public/sdk';
const WORKERS = 'lib/ordinal/workers';
const WORKER = `${WORKERS}/worker.ts`;
const LIBHEIF = 'libheif-js/libheif-wasm/libheif-bundle.mjs';

/** The file reader stays out of rung.js. A page starts it as a worker, and only Node imports it. */
const readerApart: Plugin = {
  name: 'reader-apart',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^\.\/reader$/ }, ({ importer }) =>
      importer.endsWith('read-samples.ts') ? { path: './samples-reader.js', external: true } : undefined,
    ),
};

/** The writer of tables would be a tenth of the element, and few visitors save one. */
const csvApart = apart(/^@\/lib\/ordinal\/csv$/, './csv.js');

/** The workers share one copy of libheif, in a file of its own as its licence asks. */
const libheifApart = apart(/^libheif-js\//, './libheif-bundle.js');

/**
 * esbuild makes a file for each set of modules that the lazy parts have in common, and a first reading would
 * wait for twenty of them. Once each such part imports the whole worker, there is one.
 */
const oneSharedFile: Plugin = {
  name: 'one-shared-file',
  setup(bundler) {
    bundler.onResolve({ filter: /^\.(.*)\/[\w-]+$/ }, ({ kind, path, resolveDir }) =>
      kind === 'dynamic-import' ? { path: resolve(resolveDir, `${path}.ts`), pluginData: 'lazy' } : undefined,
    );
    bundler.onLoad({ filter: /\.ts$/ }, ({ path, pluginData }) =>
      pluginData === 'lazy'
        ? { contents: `import ${JSON.stringify(resolve(WORKER))};${readFileSync(path, 'utf8')}`, loader: 'ts' }
        : undefined,
    );
  },
};

function into(...plugins: Plugin[]): { outdir: string; plugins: Plugin[] } {
  return { outdir: FOLDER, plugins: [recordBundles, ...plugins] };
}

/** A first reading calls most of what the worker imports, and Chromium compiles that faster at once than piece by piece. */
function compileEagerly(worker: string): void {
  for (const [chunk] of readFileSync(`${FOLDER}/${worker}`, 'utf8').matchAll(/chunk-\w+\.js/g))
    writeFileSync(`${FOLDER}/${chunk}`, `//# allFunctionsCalledOnLoad\n${readFileSync(`${FOLDER}/${chunk}`, 'utf8')}`);
}

rmSync(FOLDER, { recursive: true, force: true });
await build({
  ...BROWSER_BUNDLE,
  ...into(readerApart),
  entryPoints: { rung: 'lib/ordinal/index.ts', csv: 'lib/ordinal/csv.ts', 'libheif-bundle': LIBHEIF },
});
const styles = await compileStyles('lib/embed/element.css', forShadowRoot);
const { code } = await transform(styles, { loader: 'css', minify: true, target: BROWSER_BUNDLE.target });
await build({
  ...BROWSER_BUNDLE,
  ...into(libraryApart('./rung.js'), csvApart),
  entryPoints: ['lib/embed/element.tsx'],
  define: { ELEMENT_CSS: JSON.stringify(code) },
});
await buildWorkers({ worker: WORKER }, into(libheifApart, oneSharedFile));
await buildWorkers(
  { 'samples-worker': `${WORKERS}/samples-worker.ts`, 'studio-worker': 'lib/studio/worker/studio-worker.ts' },
  { ...into(libheifApart), entryPoints: { 'samples-reader': 'lib/ordinal/dataset/reader.ts' } },
);
await buildWorkers({ site: `${WORKERS}/site-worker.ts` }, into());
compileEagerly('worker.js');
await buildKernels(FOLDER);
for (const name of ['tfjs-backend-wasm.wasm', 'tfjs-backend-wasm-simd.wasm']) {
  copyFileSync(
    createRequire(import.meta.url).resolve(`@tensorflow/tfjs-backend-wasm/dist/${name}`),
    `${FOLDER}/${name}`,
  );
}
