/** Bundles the library and its workers into public/sdk/, beside the WASM binaries. */
import { copyFileSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import { buildKernels } from './build-kernels';
import { recordBundles } from './site/bundles';
import { makeOneRequest } from './site/one-request';

const FOLDER = 'public/sdk';
const WORKER = 'lib/ordinal/worker/worker.ts';
const LIBHEIF = 'libheif-js/libheif-wasm/libheif-bundle.mjs';

/** The file reader stays out of rung.js. A page starts it as a worker, and only Node imports it. */
const readerApart: Plugin = {
  name: 'reader-apart',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^\.\/reader$/ }, ({ importer }) =>
      importer.endsWith('read-samples.ts') ? { path: './samples-reader.js', external: true } : undefined,
    ),
};

/** The workers share one copy of libheif, in a file of its own as its licence asks. */
const libheifApart: Plugin = {
  name: 'libheif-apart',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^libheif-js\// }, () => ({ path: './libheif-bundle.js', external: true })),
};

/**
 * esbuild makes a file for each set of modules that the parts fetched on need have in common, and a first reading would
 * wait for twenty of them. Once each such part imports the whole worker, there is one.
 */
const oneSharedFile: Plugin = {
  name: 'one-shared-file',
  setup(bundler) {
    bundler.onResolve({ filter: /^\.(.*)\/[\w-]+$/ }, ({ kind, path, resolveDir }) =>
      kind === 'dynamic-import' ? { path: resolve(resolveDir, `${path}.ts`), pluginData: 'on need' } : undefined,
    );
    bundler.onLoad({ filter: /\.ts$/ }, ({ path, pluginData }) =>
      pluginData === 'on need'
        ? { contents: `import ${JSON.stringify(resolve(WORKER))};${readFileSync(path, 'utf8')}`, loader: 'ts' }
        : undefined,
    );
  },
};

function bundle(
  entryPoints: Record<string, string>,
  plugins: Plugin[] = [],
  options: BuildOptions = {},
): Promise<unknown> {
  const shared = { bundle: true, format: 'esm', target: 'es2022', minify: true, outdir: FOLDER } as const;
  return build({ ...shared, entryPoints, plugins: [recordBundles, ...plugins], ...options });
}

/** What only some visits need, such as training or a decoder, is fetched on need. */
const SPLIT: BuildOptions = { splitting: true, chunkNames: '[name]-[hash]' };

rmSync(FOLDER, { recursive: true, force: true });
await bundle({ rung: 'lib/ordinal/index.ts' }, [readerApart]);
await bundle({ worker: WORKER }, [libheifApart, oneSharedFile], SPLIT);
await makeOneRequest(`${FOLDER}/worker.js`);
await bundle(
  {
    'samples-worker': 'lib/ordinal/worker/samples-worker.ts',
    'studio-worker': 'lib/ordinal/worker/studio-worker.ts',
    'samples-reader': 'lib/ordinal/formats/samples/reader.ts',
  },
  [libheifApart],
  SPLIT,
);
await bundle({ site: 'lib/ordinal/worker/site-worker.ts', 'libheif-bundle': LIBHEIF });
await buildKernels(FOLDER);
for (const name of ['tfjs-backend-wasm.wasm', 'tfjs-backend-wasm-simd.wasm']) {
  copyFileSync(
    createRequire(import.meta.url).resolve(`@tensorflow/tfjs-backend-wasm/dist/${name}`),
    `${FOLDER}/${name}`,
  );
}
