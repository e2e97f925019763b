import 'fake-indexeddb/auto';
import { expect, test } from 'vitest';
import { addRun } from '../project/runs';
import { storeBackup } from './backups';
import { withDatabase } from './database';
import { readFile } from './files';
import { duplicateProject } from './projects';
import { listSavedModels, readModel } from './runs';
import { backupOf, editStored, projectWith, sampleBackup } from './testing/backup';

await withDatabase((db) => db.files.put({ hash: 'released', blob: new Blob(['a Blob in its row']) }));

// As a private window of Safari does.
for (const method of ['put', 'add'] as const) {
  const write = IDBObjectStore.prototype[method];
  IDBObjectStore.prototype[method] = function (row, ...rest) {
    if (Object.values(row).some((field) => field instanceof Blob)) {
      throw new DOMException('BlobURLs are not yet supported.', 'DataCloneError');
    }
    return write.call(this, row, ...rest);
  };
}

const backup = await sampleBackup();
const contents = async (blob?: Blob) => [await blob?.text(), blob?.type];

test('where Blobs cannot be stored, pictures, backbones and models come back as they went in', async () => {
  const id = await projectWith('Private', 'picture');
  const attached = { runs: backup.runs, files: [{ hash: 'base', blob: new Blob(['a backbone']) }] };
  const stored = await editStored(id, (now) => addRun(now, backup.runs[0].run), attached);
  expect(await contents(await readFile('picture'))).toEqual(['picture', 'image/png']);
  expect(await contents(await readFile('base'))).toEqual(['a backbone', '']);
  expect(await contents(await readModel(await duplicateProject(stored), 'r1'))).toEqual(['a model', '']);
  expect(await contents((await listSavedModels())[0].file)).toEqual(['a model', '']);
});

test('a backup is restored and made again there', async () => {
  const again = await backupOf(await storeBackup(backup));
  const blobs = ({ files, runs }: typeof backup) => [...files.map(({ blob }) => blob), runs[0].model].map(contents);
  expect(await Promise.all(blobs(again))).toEqual(await Promise.all(blobs(backup)));
});

test('a row that holds a Blob is read as it is', async () => {
  expect(await (await readFile('released')).text()).toBe('a Blob in its row');
});
