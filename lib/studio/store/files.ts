/** Picture files and their thumbnails, by content hash. */
import { chunks, distinct, RungError } from '../../ordinal/basics';
import { isDeep } from '../../ordinal/embedding';
import { fromStored } from './blobs';
import { PAGE, withDatabase, type Database, type FileRow } from './database';

/** In the order asked. A file that is gone is undefined. */
export function readFiles(hashes: readonly string[]): Promise<(Blob | undefined)[]> {
  return withDatabase(async (db) => {
    const blobs: (Blob | undefined)[] = [];
    for (const page of chunks(hashes, PAGE / 5)) {
      blobs.push(...(await db.files.bulkGet(page)).map((row) => row && fromStored(row.blob)));
    }
    return blobs;
  });
}

export function copyKey(hash: string): string {
  return `${hash} copy`;
}

/** The small copies of those photos that have one, by hash. */
export async function readCopies(wanted: readonly string[]): Promise<Map<string, Blob>> {
  const hashes = distinct(wanted);
  const stored = await readFiles(hashes.map(copyKey));
  const found = hashes.flatMap((hash, i) => (stored[i] ? [{ hash, copy: stored[i] }] : []));
  const photos = await readFiles(found.map(({ hash }) => hash));
  const copies = new Map<string, Blob>();
  for (const [i, { hash, copy }] of found.entries()) {
    // A copy has 8 bits, by its own photo's range and not by that of the set.
    if (photos[i] && !(await isDeep(photos[i]))) copies.set(hash, copy);
  }
  return copies;
}

export async function readFile(hash: string): Promise<Blob> {
  const [blob] = await readFiles([hash]);
  if (!blob) throw new RungError('bad-input', 'This picture’s file is no longer stored. Add the picture again.');
  return blob;
}

export function readStoredThumbnail(hash: string): Promise<ArrayBuffer | undefined> {
  return withDatabase(async (db) => (await db.thumbnails.get(hash))?.jpeg);
}

export async function saveThumbnail(hash: string, jpeg: ArrayBuffer): Promise<void> {
  await withDatabase((db) => db.thumbnails.put({ hash, jpeg }));
}

/** Stores the files that are not stored yet. */
export async function keepFiles(db: Database, files: readonly FileRow[]): Promise<void> {
  const byHash = new Map(files.map((file) => [file.hash, file]));
  for (const page of chunks([...byHash.values()], PAGE / 5)) {
    const counts = await Promise.all(page.map(({ hash }) => db.files.where(':id').equals(hash).count()));
    await db.files.bulkPut(page.filter((_, i) => counts[i] === 0));
  }
}

/** Deletes those of the files that no project uses any more. */
export async function releaseFiles(db: Database, hashes: readonly string[]): Promise<void> {
  const models = new Set((await db.projects.toArray()).flatMap(({ modelFiles }) => modelFiles));
  for (const page of chunks([...new Set(hashes)], PAGE)) {
    const users = await Promise.all(page.map((hash) => db.items.where('hash').equals(hash).count()));
    const unused = page.filter((hash, i) => users[i] === 0 && !models.has(hash));
    await db.files.bulkDelete([...unused, ...unused.map(copyKey)]);
    // Those of its boxes start with its hash too.
    await db.thumbnails.where(':id').startsWithAnyOf(unused).delete();
  }
}
