/**
 * A file as the database holds it. A Blob stays on disk until it is read, so it is the first choice. A private window
 * of Safari refuses Blobs, and gets the bytes.
 */
import { isFull, withDatabase, type FileRow, type StoredBlob } from './database';

let takesBlobs: boolean | undefined;

function tryBlob(): Promise<boolean> {
  return withDatabase(async (db) => {
    try {
      await db.transaction('rw', db.files, ({ files }) =>
        files.add({ hash: 'trial', blob: new Blob(['trial']) }).then(() => files.delete('trial')),
      );
      return true;
    } catch (error) {
      if (isFull(error)) throw error;
      return false;
    }
  });
}

/** Call it before the transaction that stores the file, since a transaction cannot wait for it. */
export async function toStored(blob: Blob): Promise<StoredBlob> {
  takesBlobs ??= await tryBlob();
  return takesBlobs ? blob : { bytes: await blob.arrayBuffer(), type: blob.type };
}

export async function toStoredFiles(files: readonly { hash: string; blob: Blob }[]): Promise<FileRow[]> {
  const rows: FileRow[] = [];
  for (const { hash, blob } of files) rows.push({ hash, blob: await toStored(blob) });
  return rows;
}

export function fromStored(stored: StoredBlob): Blob {
  return stored instanceof Blob ? stored : new Blob([stored.bytes], { type: stored.type });
}
