/** Bundles the worker of the `/bench/` page. It holds all of TensorFlow.js as the peer, so it stays out of the SDK. */
import { rmSync } from 'node:fs';
import { recordBundles } from './site/bundles';
import { buildWorkers } from './workers';

const outdir = 'public/bench-worker';

rmSync(outdir, { recursive: true, force: true });
await buildWorkers({ worker: 'lib/benchmark/worker.ts' }, { outdir, plugins: [recordBundles] });
