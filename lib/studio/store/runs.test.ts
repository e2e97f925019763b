import 'fake-indexeddb/auto';
import { expect, test } from 'vitest';
import { readBackup, writeBackup } from './backup-file';
import { backupOf, sampleBackup } from './testing/backup';
import { storeBackup } from './backups';
import { createProject, duplicateProject, readProject } from './projects';
import { deleteRun, saveRun, saveTest } from './runs';

const backup = await sampleBackup();
const [{ run, scores, model }] = backup.runs;

async function numberOfNextRun(projectId: string, id = 'next') {
  return (await saveRun(projectId, { run: { ...run, id }, scores, model })).run.number;
}

test('a deleted run’s number is not given again, in the project, its copy or its backup', async () => {
  const id = await createProject('Numbers');
  expect([await numberOfNextRun(id, 'a'), await numberOfNextRun(id, 'b')]).toEqual([1, 2]);
  await deleteRun(id, 'b');
  const copy = await duplicateProject(id);
  const restored = await storeBackup(await readBackup(await writeBackup(await backupOf(id)), 'backup'));
  for (const each of [id, copy, restored]) expect(await numberOfNextRun(each)).toBe(3);
});

test('a project that holds no last number counts on from its runs, even if they are deleted', async () => {
  const [kept, emptied] = [await storeBackup(backup), await storeBackup(backup)];
  await deleteRun(emptied, 'r1');
  expect([await numberOfNextRun(kept), await numberOfNextRun(emptied)]).toEqual([2, 2]);
});

test('test scores are kept with their run', async () => {
  const id = await storeBackup(backup);
  const scored = { evaluation: run.report, pictureIds: [8, 9], truths: [0, 1], scores: [0.9, 0.9] };
  await saveTest(id, run.id, scored);
  expect((await readProject(id)).runs[0].test).toEqual(scored);
});
