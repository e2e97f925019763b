/** Bundles the command, the library for Node and its workers into dist/. They read the kernels and models in out/. */
import { rmSync } from 'node:fs';
import { build } from 'esbuild';
import { apart } from './browser-bundle';
import { recordBundles } from './site/bundles';

const WORKERS = 'lib/ordinal/workers';

/** libheif is a file of its own, as its licence asks. */
const libheifApart = apart(/^libheif-js\//, '../../out/sdk/libheif-bundle.js');

rmSync('dist/node', { recursive: true, force: true });
await build({
  entryPoints: {
    cli: 'cli/main.ts',
    'node/index': 'lib/ordinal/index.ts',
    'node/worker': `${WORKERS}/worker.ts`,
    'node/site': `${WORKERS}/site-worker.ts`,
  },
  outdir: 'dist',
  chunkNames: 'node/[name]-[hash]',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  mainFields: ['module', 'main'],
  // TensorFlow.js asks for it only where there is no `fetch`.
  external: ['node-fetch'],
  // The CommonJS packages among ours expect these.
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url), __dirname = import.meta.dirname, __filename = import.meta.filename;",
  },
  plugins: [recordBundles, libheifApart],
});
