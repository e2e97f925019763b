/** Bundles the library and its worker into public/sdk/, beside the WASM back end's binaries. */
import { copyFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { build, type BuildOptions } from 'esbuild';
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

rmSync(FOLDER, { recursive: true, force: true });
await build({ ...shared, entryPoints: { rung: 'lib/ordinal/index.ts' } });
await build({
  ...shared,
  entryPoints: { worker: 'lib/ordinal/worker/worker.ts' },
  // What only some visits need, such as training or one back end, is fetched on need.
  splitting: true,
  chunkNames: '[name]-[hash]',
});
await build({ ...shared, entryPoints: { site: 'lib/ordinal/worker/site-worker.ts' } });
for (const name of ['tfjs-backend-wasm.wasm', 'tfjs-backend-wasm-simd.wasm']) {
  copyFileSync(
    createRequire(import.meta.url).resolve(`@tensorflow/tfjs-backend-wasm/dist/${name}`),
    `${FOLDER}/${name}`,
  );
}
