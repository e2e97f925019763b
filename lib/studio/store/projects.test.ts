import 'fake-indexeddb/auto';
import { expect, test } from 'vitest';
import { backupOf, sampleBackup, sampleBackupV5 } from './testing/backup';
import { storeBackup } from './backups';
import { setOnPictures } from '../project/changes';
import { copyKey, readFiles, readSmallFiles } from './files';
import { addPictures, purgePictures } from './pictures';
import { createProject, deleteProject, duplicateProject, readProject, saveChange } from './projects';
import { deleteRun, listSavedModels } from './runs';

const picture = (hash: string) => ({ hash, name: hash, blob: new Blob([hash]), thumbnail: new ArrayBuffer(1) });
const stored = async (...hashes: string[]) => (await readFiles(hashes)).map(Boolean);

test('a file stays for as long as any project uses it', async () => {
  const first = await createProject('Shared');
  await addPictures(first, [picture('a'), picture('b')]);
  const second = await duplicateProject(first);
  await deleteProject(first);
  expect([await readProject(first), await stored('a', 'b')]).toEqual([undefined, [true, true]]);
  await saveChange(second, setOnPictures([1], { removed: true }));
  await purgePictures(second, [1, 2]);
  expect(await stored('a', 'b')).toEqual([false, true]);
  await deleteProject(second);
  expect(await stored('b')).toEqual([false]);
  await expect(saveChange(second, {})).rejects.toThrow('has been deleted');
});

test('a small copy stands in for its photo, stays out of a backup, and goes with the photo', async () => {
  const id = await createProject('Copies');
  await addPictures(id, [{ ...picture('large'), copy: await new Blob(['its copy']).arrayBuffer() }, picture('small')]);
  const texts = (blobs: Blob[]) => Promise.all(blobs.map((blob) => blob.text()));
  expect(await texts(await readSmallFiles(['large', 'small']))).toEqual(['its copy', 'small']);
  expect(await texts((await backupOf(id)).files.map(({ blob }) => blob))).toEqual(['large', 'small']);
  await deleteProject(id);
  expect(await stored('large', copyKey('large'))).toEqual([false, false]);
});

test.each([
  ['a test score', ({ runs }) => (runs[0].run.test.pictureIds = [40])],
  [
    'a former label',
    ({ project }) => (project.adapts.former = { levels: [], labels: [{ pictureId: 40, levelId: 'a' }] }),
  ],
])('after a restore, a new picture does not take %s of a removed one', async (_, mention) => {
  const backup = await sampleBackupV5();
  mention(backup);
  const id = await storeBackup(backup);
  expect((await addPictures(id, [picture('new')])).added[0].id).toBe(41);
  await deleteProject(id);
});

test('an empty project can be duplicated, backed up and restored', async () => {
  const id = await createProject('Empty');
  const others = [await duplicateProject(id), await storeBackup(await backupOf(id))];
  expect(await Promise.all(others.map(async (each) => (await readProject(each))?.project.name))).toEqual([
    'Empty copy',
    'Empty 2',
  ]);
});

test('changes to different fields of one picture add up, and a change that fails leaves nothing', async () => {
  const id = await createProject('Edits');
  await addPictures(id, [picture('c')]);
  await Promise.all([
    saveChange(id, setOnPictures([1], { levelId: 'x' })),
    saveChange(id, setOnPictures([1], { subject: 's' })),
  ]);
  const failing = () => {
    throw new DOMException('Full', 'QuotaExceededError');
  };
  await expect(saveChange(id, { ...setOnPictures([1], { levelId: 'y' }), project: failing })).rejects.toMatchObject({
    code: 'storage',
    message: expect.stringMatching(/storage is full/),
  });
  expect((await readProject(id))?.pictures).toMatchObject([{ levelId: 'x', subject: 's' }]);
});

test('a restored project is whole, and a new picture takes no old one’s score', async () => {
  const backup = await sampleBackup();
  const id = await storeBackup(backup);
  expect(await backupOf(id)).toEqual(backup);
  expect((await addPictures(id, [picture('d')])).added[0].id).toBe(8);
  expect(await listSavedModels()).toMatchObject([{ id, name: 'Greys', labels: ['dark', 'lumière'] }]);
  await deleteRun(id, 'r1');
  expect(await listSavedModels()).toEqual([]);
});
