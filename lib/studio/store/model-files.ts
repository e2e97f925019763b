/** The model files that a project keeps: its backbones, and the model that its runs adapt. */
import type { BackboneRole } from '../project/backbones';
import type { AdaptedModel, Settings } from '../project/types';
import { toStoredFiles } from './blobs';
import { projectRow, revise, transact } from './database';
import { keepFiles, releaseFiles } from './files';

/** Sets or clears one of the settings' backbone files. */
export async function saveBackbone(
  projectId: string,
  role: BackboneRole,
  file?: NonNullable<Settings['base']> & { blob: Blob },
): Promise<number> {
  const files = await toStoredFiles(file ? [file] : []);
  return transact('rw', async (db) => {
    const row = await projectRow(db, projectId);
    await keepFiles(db, files);
    const settings = { ...row.settings, [role]: file && { name: file.name, hash: file.hash } };
    const revision = await revise(db, { ...row, settings });
    const former = row.settings[role];
    if (former) await releaseFiles(db, [former.hash]);
    return revision;
  });
}

/** Sets or clears the model that runs adapt. Any but the age model comes with its `blob`. */
export async function saveAdapted(projectId: string, adapts?: AdaptedModel, blob?: Blob): Promise<number> {
  const files = await toStoredFiles(adapts?.hash && blob ? [{ hash: adapts.hash, blob }] : []);
  return transact('rw', async (db) => {
    const row = await projectRow(db, projectId);
    await keepFiles(db, files);
    const revision = await revise(db, { ...row, adapts });
    if (row.adapts?.hash) await releaseFiles(db, [row.adapts.hash]);
    return revision;
  });
}
