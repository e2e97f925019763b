/** Pictures entering and leaving a project. */
import { chunks } from '../../ordinal/basics';
import type { ProjectPicture } from '../project/types';
import { toStoredFiles } from './blobs';
import { PAGE, projectRow, revise, transact } from './database';
import { copyKey, keepFiles, releaseFiles } from './files';
import { writePictures } from './projects';

export interface NewPicture extends Omit<ProjectPicture, 'id' | 'removed'> {
  blob: Blob;
  thumbnail: ArrayBuffer;
  /** What runs read in place of a large photo that is slow to decode. */
  copy?: ArrayBuffer;
}

/** The files and their rows are stored together, so no row ever lacks its file. `importLeft` more are to follow. */
export async function addPictures(
  projectId: string,
  pictures: readonly NewPicture[],
  importLeft?: number,
): Promise<{ added: ProjectPicture[]; revision: number }> {
  const copies = pictures.flatMap(({ hash, copy }) => (copy ? { hash: copyKey(hash), blob: new Blob([copy]) } : []));
  const files = await toStoredFiles([...pictures, ...copies]);
  return transact('rw', async (db) => {
    const row = await projectRow(db, projectId);
    const added = pictures.map(({ blob, thumbnail, copy, ...fields }, i) => ({ ...fields, id: row.nextPictureId + i }));
    await keepFiles(db, files);
    await db.thumbnails.bulkPut(pictures.map(({ hash, thumbnail }) => ({ hash, jpeg: thumbnail })));
    await writePictures(db, projectId, added);
    return {
      added,
      revision: await revise(db, { ...row, importLeft, nextPictureId: row.nextPictureId + added.length }),
    };
  });
}

/** Deletes for good those of the pictures that are still marked as removed, and frees their storage. */
export async function purgePictures(projectId: string, ids: readonly number[]): Promise<number> {
  // Full storage takes a transaction that only deletes.
  await transact('rw', async (db) => {
    for (const page of chunks(ids, PAGE)) {
      const rows = await db.pictures.bulkGet(page.map((id) => [projectId, id]));
      const removed = rows.flatMap((row) => (row?.removed ? [row] : []));
      await db.pictures.bulkDelete(removed.map(({ id }) => [projectId, id]));
      await releaseFiles(
        db,
        removed.map(({ hash }) => hash),
      );
    }
  });
  return transact('rw', async (db) => revise(db, await projectRow(db, projectId)));
}
