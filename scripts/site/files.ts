import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import type { CachedFile } from '../../lib/ordinal/files/site/offline';

/** Every file under a folder, as paths from it with forward slashes. */
export function filesUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
    .sort();
}

export function withRevision(folder: string, url: string): CachedFile {
  const hash = createHash('sha256').update(readFileSync(join(folder, url)));
  return { url, revision: hash.digest('hex').slice(0, 16) };
}
