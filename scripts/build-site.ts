/** Builds what every published site shares into public/site/, and lists all of a site's parts there. */
import { copyFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import { SITE_PARTS, type SitePart } from '../lib/ordinal/files/site/write-site';
import { BROWSER_BUNDLE } from './browser-bundle';
import { bundledSources, reachable, recordBundles } from './site/bundles';
import { filesUnder, withRevision } from './site/files';
import { licences } from './site/licences';
import { compileStyles } from './site/styles';

const FOLDER = 'public/site';
const SOURCE = 'app/_features/site';
/** The worker's chunks that prediction never loads, by their entry points. */
const NOT_PREDICTION =
  /lib\/ordinal\/((training|files\/exports)\/|files\/write-)|node_modules\/(dexie|fake-indexeddb)\//;
const TFJS = /ordinal\/(backends|models)\/(.*\/)?tfjs-/;
const RARE = /heif|licences|backend-wasm\.wasm|sdk\/(csv|element|rung)\.js/;

const styles: Plugin = {
  name: 'tailwind',
  setup(builder) {
    builder.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      return { contents: await compileStyles(path), loader: 'css', resolveDir: dirname(path) };
    });
  },
};

const shared = { ...BROWSER_BUNDLE, outdir: FOLDER } satisfies BuildOptions;

rmSync(FOLDER, { recursive: true, force: true });
await build({
  ...shared,
  entryPoints: [`${SOURCE}/page.tsx`, `${SOURCE}/page.css`],
  loader: { '.woff2': 'file' },
  plugins: [recordBundles, styles],
});
await build({
  ...shared,
  entryPoints: { start: `${SOURCE}/start.ts`, offline: 'app/_shell/offline/service-worker.ts' },
  format: 'iife',
  external: ['./page.js'],
  plugins: [recordBundles],
});
copyFileSync('public/icons/icon.svg', `${FOLDER}/icon.svg`);

// Of the whole SDK, since `rung --copy` gives all of it with this folder.
writeFileSync(`${FOLDER}/licences.txt`, licences(bundledSources('public/sdk', FOLDER)));

const worker = reachable('public/sdk/worker.js', ({ entryPoint = '' }) => NOT_PREDICTION.test(entryPoint));
const ownOnly = reachable(
  'public/sdk/worker.js',
  ({ entryPoint = '' }) => NOT_PREDICTION.test(entryPoint) || TFJS.test(entryPoint),
);
const parts = filesUnder('public').flatMap((url): SitePart[] => {
  const part = { ...withRevision('public', url), rare: RARE.test(url) };
  if (url.startsWith('models/blazeface')) return [{ ...part, only: 'faces' }];
  if (/^(site\/|sdk\/(kernels.*\.wasm|(csv|element|rung)\.js))/.test(url) || ownOnly.has(`public/${url}`))
    return [part];
  return worker.has(`public/${url}`) || url.endsWith('.wasm') ? [{ ...part, only: 'tfjs' }] : [];
});
writeFileSync(`public/${SITE_PARTS}`, JSON.stringify({ parts }));
