/** Bundles the worker of the `/bench/` page. It holds stock TensorFlow.js as the peer, so it stays out of the SDK. */
import { rmSync } from 'node:fs';
import { build } from 'esbuild';

const outdir = 'public/bench-worker';

rmSync(outdir, { recursive: true, force: true });
await build({
  entryPoints: ['bench/device/worker.ts'],
  bundle: true,
  splitting: true,
  format: 'esm',
  target: 'es2022',
  minify: true,
  outdir,
});
