/** After `next build`: writes the licences, each page's content security policy, and the list of files for offline use. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serviceWorker } from '../lib/ordinal/files/site/offline';
import { bundledSources } from './site/bundles';
import { filesUnder, withRevision } from './site/files';
import { licences } from './site/licences';
import { withPolicy } from './site/policy';
import { takeSources } from './site/source-maps';

const FOLDER = 'out';

const sources = [
  ...takeSources(join(FOLDER, '_next')),
  ...bundledSources('public/sdk', 'public/site', 'public/bench-worker'),
];
writeFileSync(join(FOLDER, 'licences.txt'), licences(sources));

const files = filesUnder(FOLDER);
for (const page of files.filter((file) => file.endsWith('.html'))) {
  writeFileSync(join(FOLDER, page), withPolicy(readFileSync(join(FOLDER, page), 'utf8')));
}
// One file that fails to load fails the whole cache, and some hosts answer their not-found page with a 404.
// The benchmark's worker is large, and few visitors want it.
const cached = files.filter((file) => !/^(404|_not-found|bench-worker)\b/.test(file));
writeFileSync(join(FOLDER, 'sw.js'), serviceWorker(cached.map((file) => withRevision(FOLDER, file))));
// Without it, GitHub Pages hides _next/ when it serves a branch.
writeFileSync(join(FOLDER, '.nojekyll'), '');
