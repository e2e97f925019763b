/** After `next build`: gives each page in out/ its content security policy, and lists the files for offline use. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serviceWorker } from '../lib/ordinal/formats/site-offline';
import { filesUnder, withRevision } from './site/files';
import { withPolicy } from './site/policy';

const FOLDER = 'out';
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
