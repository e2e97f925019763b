/** A project out of the database, and back into it. */
import { afterFinishing } from '../project/runs';
import type { Backup, Contents, FinishedRun } from '../project/types';
import { fromStored, toStored, toStoredFiles } from './blobs';
import { keptModels } from '../project/kept-models';
import { revise, rowsOf, transact, withoutOwner } from './database';
import { keepFiles, readFiles } from './files';
import { freeName, writePictures } from './projects';

/** Of the contents as they are shown, and with a run that storage has refused. It only reads, so it works when that is full. */
export async function gatherBackup(
  { project: { id, ...project }, pictures: all }: Contents,
  unstored?: FinishedRun,
): Promise<Backup> {
  const runs = await transact('r', async (db) => {
    const runs: Backup['runs'] = [];
    for (const run of await rowsOf(db.runs, id).sortBy('number')) {
      const [stored, model] = await Promise.all([db.scores.get([id, run.id]), db.models.get([id, run.id])]);
      if (!stored || !model) continue;
      const { id: runId, ...scores } = withoutOwner(stored);
      runs.push({ run: withoutOwner(run), scores, model: fromStored(model.blob) });
    }
    return runs;
  });
  const pictures = all.flatMap(({ removed, ...picture }) => (removed ? [] : [picture]));
  const rows = unstored
    ? { project: { ...project, ...afterFinishing(unstored.run) }, pictures, runs: [...runs, unstored] }
    : { project, pictures, runs };
  const hashes = [...new Set([...rows.pictures, ...keptModels(rows.project)].map(({ hash }) => hash))];
  const blobs = await readFiles(hashes);
  return { ...rows, files: hashes.flatMap((hash, i) => (blobs[i] ? [{ hash, blob: blobs[i] }] : [])) };
}

/** Those of pictures that were removed since too, whose place a new picture must not take. */
function pictureIdsIn({ project, pictures, runs }: Omit<Backup, 'files'>): number[] {
  return [
    ...pictures.map(({ id }) => id),
    ...(project.comparisons?.flatMap(({ left, right }) => [left, right]) ?? []),
    ...(project.adapts?.former?.labels.map(({ pictureId }) => pictureId) ?? []),
    ...runs.flatMap(({ run, scores }) => [...scores.pictureIds, ...(run.test?.pictureIds ?? [])]),
  ];
}

/** Makes a new project of it, whole or not at all, and gives its id. */
export async function storeBackup({ project, pictures, runs, files }: Backup): Promise<string> {
  const fileRows = await toStoredFiles(files);
  const models = await Promise.all(runs.map(({ model }) => toStored(model)));
  return transact('rw', async (db) => {
    const projectId = crypto.randomUUID();
    await keepFiles(db, fileRows);
    await writePictures(db, projectId, pictures);
    for (const [i, { run, scores }] of runs.entries()) {
      await db.runs.put({ ...run, projectId });
      await db.scores.put({ ...scores, id: run.id, projectId });
      await db.models.put({ blob: models[i], id: run.id, projectId });
    }
    const nextPictureId =
      pictureIdsIn({ project, pictures, runs }).reduce((highest, id) => Math.max(highest, id), 0) + 1;
    const name = await freeName(db, project.name);
    await revise(db, { ...project, id: projectId, name, nextPictureId, revision: 0, updatedAt: 0 });
    return projectId;
  });
}
