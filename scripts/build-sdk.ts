/** Bundles the library and its worker into public/sdk/, beside the WASM back end's binaries. */
import { copyFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import { buildKernels } from './build-kernels';
import { recordBundles } from './site/bundles';

const FOLDER = 'public/sdk';
const shared: BuildOptions = {
  bundle: true,
  format: 'esm',
  target: 'es2022',
  minify: true,
  outdir: FOLDER,
  plugins: [recordBundles],
};

/** The file reader stays out of rung.js. A page starts it as a worker, and only Node imports it. */
const readerApart: Plugin = {
  name: 'reader-apart',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^\.\/reader$/ }, ({ importer }) =>
      importer.endsWith('read-samples.ts') ? { path: './samples-reader.js', external: true } : undefined,
    ),
};

rmSync(FOLDER, { recursive: true, force: true });
await build({ ...shared, entryPoints: { rung: 'lib/ordinal/index.ts' }, plugins: [recordBundles, readerApart] });
await build({
  ...shared,
  entryPoints: {
    worker: 'lib/ordinal/worker/worker.ts',
    'samples-worker': 'lib/ordinal/worker/samples-worker.ts',
    'studio-worker': 'lib/ordinal/worker/studio-worker.ts',
    'samples-reader': 'lib/ordinal/formats/samples/reader.ts',
  },
  // What only some visits need, such as training or one back end, is fetched on need.
  splitting: true,
  chunkNames: '[name]-[hash]',
});
await build({ ...shared, entryPoints: { site: 'lib/ordinal/worker/site-worker.ts' } });
await buildKernels(FOLDER);
for (const name of ['tfjs-backend-wasm.wasm', 'tfjs-backend-wasm-simd.wasm']) {
  copyFileSync(
    createRequire(import.meta.url).resolve(`@tensorflow/tfjs-backend-wasm/dist/${name}`),
    `${FOLDER}/${name}`,
  );
}
