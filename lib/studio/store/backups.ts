/** A project out of the database, and back into it. */
import { distinct } from '../../ordinal/basics';
import { contentsOf } from '../project/changes';
import { modelFilesInUse } from '../project/model-files';
import type { Backup, Contents, FinishedRun } from '../project/records';
import { addRun } from '../project/runs';
import { readFiles } from './files';
import { createProject } from './projects';
import { readRuns } from './runs';

/** Of the contents as they are shown, and with a run that storage has refused. It only reads, so it works when that is full. */
export async function gatherBackup(contents: Contents, unstored?: FinishedRun): Promise<Backup> {
  const { id, ...project } = { ...contents.project, ...(unstored && addRun(contents, unstored.run).project) };
  const items = contents.items.filter(({ removed }) => !removed);
  const modelFiles = modelFilesInUse(project).map(({ hash }) => hash);
  const hashes = distinct([...items.map(({ hash }) => hash), ...modelFiles]);
  const blobs = await readFiles(hashes);
  return {
    project: { ...project, modelFiles },
    items,
    runs: [...(await readRuns(contents)), ...(unstored ? [unstored] : [])],
    files: hashes.flatMap((hash, i) => (blobs[i] ? [{ hash, blob: blobs[i] }] : [])),
  };
}

/** Makes a new project of it, whole or not at all, and gives its id. */
export function storeBackup(backup: Backup): Promise<string> {
  return createProject(contentsOf(backup), backup);
}
