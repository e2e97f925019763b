import { readFileSync } from 'node:fs';
import { applyChange, blankProject, type Edit } from '../../project/changes';
import type { Backup } from '../../project/records';
import { readBackup } from '../backup-file';
import { gatherBackup } from '../backups';
import { createProject, readProject, updateProject, type Attachments } from '../projects';

/** A project of the last version before ratings, which has a value in every field, as it is read today. */
export async function sampleBackup(): Promise<Backup> {
  const { problems, ...backup } = await readBackup(
    new Blob([readFileSync('e2e/fixtures/project-v6.rungproj')]),
    'sample',
  );
  return backup;
}

export async function backupOf(projectId: string) {
  return gatherBackup((await readProject(projectId)).contents);
}

export async function editStored(projectId: string, edit: Edit, attachments?: Attachments) {
  return (await updateProject(await readProject(projectId), (now) => applyChange(now, edit(now)), attachments))
    .contents;
}

/** A project with a picture for each name, which is also its hash and its content. */
export function projectWith(name: string, ...hashes: string[]) {
  const items = hashes.map((hash, id) => ({ id, hash, name: hash, ratings: [] }));
  return createProject(
    { ...blankProject(name), items },
    { files: hashes.map((hash) => ({ hash, blob: new Blob([hash], { type: 'image/png' }) })) },
  );
}
