/** Bundles the command, the library for Node and its workers into dist/. They read the kernels and models in out/. */
import { rmSync } from 'node:fs';
import { build, type Plugin } from 'esbuild';
import { recordBundles } from './site/bundles';

const WORKERS = 'lib/ordinal/workers';

/** libheif is a file of its own, as its licence asks. */
const libheifApart: Plugin = {
  name: 'libheif-apart',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^libheif-js\// }, () => ({ path: '../../out/sdk/libheif-bundle.js', external: true })),
};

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
