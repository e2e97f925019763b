import 'fake-indexeddb/auto';
import { expect, test } from 'vitest';
import { applyChange, setOnItems } from '../project/changes';
import { setSettings } from '../project/model-files';
import { addRun, removeRun } from '../project/runs';
import { readBackup, writeBackup } from './backup-file';
import { storeBackup } from './backups';
import { copyKey, readCopies, readFiles } from './files';
import { deleteProject, duplicateProject, purgeProject, readProject, updateProject } from './projects';
import { listSavedModels, readModel } from './runs';
import { backupOf, editStored, projectWith, sampleBackup } from './testing/backup';

const stored = async (...hashes: string[]) => (await readFiles(hashes)).map(Boolean);
const contentsOf = async (id: string) => (await readProject(id))?.contents;

test('a file stays for as long as any project uses it', async () => {
  const first = await projectWith('Shared', 'a', 'b');
  const second = await duplicateProject(await contentsOf(first));
  await deleteProject(first);
  expect([await readProject(first), await stored('a', 'b')]).toEqual([undefined, [true, true]]);
  await editStored(second, () => setOnItems([0], { removed: true }));
  await purgeProject(second);
  expect(await stored('a', 'b')).toEqual([false, true]);
  const known = await readProject(second);
  await deleteProject(second);
  expect(await stored('b')).toEqual([false]);
  await expect(updateProject(known, (now) => now)).rejects.toThrow('has been deleted');
});

test('a model file that is no longer in use stays for undo, until storage is freed', async () => {
  const id = await projectWith('Models');
  for (const hash of ['first', 'second'])
    await editStored(id, (now) => setSettings(now, { base: { name: hash, hash } }), {
      files: [{ hash, blob: new Blob([hash]) }],
    });
  expect(await stored('first', 'second')).toEqual([true, true]);
  await purgeProject(id);
  expect(await stored('first', 'second')).toEqual([false, true]);
});

test('a small copy stands in for its photo, stays out of a backup, and goes with the photo', async () => {
  const id = await projectWith('Copies', 'large', 'small');
  await editStored(id, () => ({}), { files: [{ hash: copyKey('large'), blob: new Blob(['its copy']) }] });
  const texts = (blobs: Blob[]) => Promise.all(blobs.map((blob) => blob.text()));
  const copies = await readCopies(['large', 'small']);
  expect([...copies.keys(), ...(await texts([...copies.values()]))]).toEqual(['large', 'its copy']);
  await editStored(id, () => ({}), { files: [{ hash: copyKey('gone'), blob: new Blob(['no photo']) }] });
  expect([...(await readCopies(['gone', 'large'])).keys()]).toEqual(['large']);
  expect(await texts((await backupOf(id)).files.map(({ blob }) => blob))).toEqual(['large', 'small']);
  await deleteProject(id);
  expect(await stored('large', copyKey('large'))).toEqual([false, false]);
});

test('an empty project can be duplicated, backed up and restored', async () => {
  const id = await projectWith('Empty');
  const others = [await duplicateProject(await contentsOf(id)), await storeBackup(await backupOf(id))];
  expect(await Promise.all(others.map(async (each) => (await contentsOf(each)).project.name))).toEqual([
    'Empty copy',
    'Empty 2',
  ]);
});

test('an edit of a project that is out of date is made on the stored one, and one that fails leaves nothing', async () => {
  const id = await projectWith('Edits', 'c');
  const known = await readProject(id);
  for (const fields of [{ split: 'test' }, { subject: 's' }])
    await updateProject(known, (now) => applyChange(now, setOnItems([0], fields)));
  const failing = {
    get name() {
      throw new DOMException('Full', 'QuotaExceededError');
    },
  };
  const update = (now) => ({
    ...applyChange(now, setOnItems([0], { subject: 't' })),
    project: Object.defineProperties({ ...now.project }, Object.getOwnPropertyDescriptors(failing)),
  });
  await expect(updateProject(known, update)).rejects.toMatchObject({ code: 'storage' });
  expect((await contentsOf(id)).items).toMatchObject([{ split: 'test', subject: 's' }]);
});

test('a restored project is whole', async () => {
  const backup = await sampleBackup();
  const id = await storeBackup(backup);
  expect(await backupOf(id)).toEqual(backup);
  expect(await listSavedModels()).toMatchObject([{ id, name: 'Greys' }]);
  await editStored(id, (now) => removeRun(now, 'r1'));
  expect([await listSavedModels(), await readModel(id, 'r1')]).toEqual([[], undefined]);
});

test('a deleted run’s number is not given again, in the project, its copy or its backup', async () => {
  const [finished] = (await sampleBackup()).runs;
  async function nextNumber(projectId: string, id = 'next') {
    const run = { ...finished.run, id };
    return (await editStored(projectId, (now) => addRun(now, run), { runs: [{ ...finished, run }] })).runs.at(-1)
      .number;
  }
  const id = await projectWith('Numbers');
  expect([await nextNumber(id, 'a'), await nextNumber(id, 'b')]).toEqual([1, 2]);
  const copy = await duplicateProject(await editStored(id, (now) => removeRun(now, 'b')));
  const restored = await storeBackup(await readBackup(await writeBackup(await backupOf(id)), 'backup'));
  for (const each of [id, copy, restored]) expect(await nextNumber(each)).toBe(3);
});
