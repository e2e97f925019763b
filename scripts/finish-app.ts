/** After `next build`: writes the licences, the manual's pictures, each page's content security policy, and the list of files for offline use. */
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serviceWorker } from '../lib/ordinal/files/site/offline';
import { bundledSources } from './site/bundles';
import { filesUnder, withRevision } from './site/files';
import { frontPageFiles } from './site/front-page';
import { licences } from './site/licences';
import { withPolicy } from './site/policy';
import { takeSources } from './site/source-maps';

const FOLDER = 'out';

const sources = [
  ...takeSources(join(FOLDER, '_next')),
  ...bundledSources('public/sdk', 'public/site', 'public/bench-worker'),
];
writeFileSync(join(FOLDER, 'licences.txt'), licences(sources));

cpSync('docs/images', join(FOLDER, 'manual/images'), { recursive: true });

const files = filesUnder(FOLDER);
for (const page of files.filter((file) => file.endsWith('.html'))) {
  writeFileSync(join(FOLDER, page), withPolicy(readFileSync(join(FOLDER, page), 'utf8')));
}
// One file that fails to load fails the whole cache, and some hosts answer their not-found page with a 404.
// The benchmark's worker is large, and few visitors want it. The manual's links load whole pages, so it needs no data files.
const cached = files.filter((file) => !/^(404|_not-found|bench-worker)\b|^manual\/.*\.txt$/.test(file));
const first = frontPageFiles(FOLDER, cached);
const entries = cached.map((file) => ({ ...withRevision(FOLDER, file), ...(!first.has(file) && { later: true }) }));
writeFileSync(join(FOLDER, 'sw.js'), serviceWorker(entries));
// Without it, GitHub Pages hides _next/ when it serves a branch.
writeFileSync(join(FOLDER, '.nojekyll'), '');
