import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { SITE_PARTS, type SitePart } from '../../lib/ordinal/files/site/write-site';

/** Of a built app's files, those that the front page needs in order to read a face. */
export function frontPageFiles(folder: string, files: readonly string[]): Set<string> {
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8');
  const namedIn = (text: string): string[] =>
    files.filter((file) => file.startsWith('_next/') && text.includes(basename(file)));
  const bundles = namedIn(read('index.html'));
  const { parts } = JSON.parse(read(SITE_PARTS)) as { parts: SitePart[] };
  return new Set([
    ...bundles,
    ...bundles.filter((file) => file.endsWith('.css')).flatMap((file) => namedIn(read(file))),
    ...parts
      .filter(({ url, rare, only }) => !rare && only !== 'tfjs' && !url.startsWith('site/'))
      .map(({ url }) => url),
    ...files.filter((file) => /^(index\.html|manifest\.|icons\/|examples\/|models\/age\.rung)/.test(file)),
  ]);
}
