/** Runs: the plan of the one under way, and the results of those that ended. */
import { RungError } from '../../ordinal/basics';
import { afterDeleting, afterFinishing, nextRunNumber } from '../project/runs';
import type { Run, RunPlan, RunScores, TestScores } from '../project/types';
import { fromStored, toStored } from './blobs';
import { DATABASE_NAME, projectRow, revise, rowsOf, transact, withDatabase, withoutOwner } from './database';

export async function savePlan(projectId: string, plan: RunPlan): Promise<void> {
  await withDatabase((db) => db.plans.put({ ...plan, projectId }));
}

/** A run's quick model, with its scores. */
export interface QuickModel {
  scores: RunScores;
  model: Blob;
}

/** It is kept with the plan, so that Stop can keep it after a reload too. */
export async function saveQuickModel(projectId: string, { scores, model }: QuickModel): Promise<void> {
  const quick = { scores, blob: await toStored(model) };
  await withDatabase((db) => db.plans.update(projectId, (plan) => void (plan.quick = quick)));
}

export async function countCrash(projectId: string, crashes: number): Promise<void> {
  await withDatabase((db) => db.plans.update(projectId, { crashes }));
}

export async function readPlan(projectId: string): Promise<{ plan: RunPlan; quick?: QuickModel } | undefined> {
  const row = await withDatabase((db) => db.plans.get(projectId));
  if (!row) return undefined;
  const { quick, ...plan } = withoutOwner(row);
  return { plan, quick: quick && { scores: quick.scores, model: fromStored(quick.blob) } };
}

export function deletePlan(projectId: string): Promise<void> {
  return withDatabase((db) => db.plans.delete(projectId));
}

/** Stores a run, puts it in use and ends its plan, all or nothing. */
export async function saveRun(
  projectId: string,
  result: { run: Omit<Run, 'number'>; scores: RunScores; model: Blob },
): Promise<{ run: Run; revision: number }> {
  const blob = await toStored(result.model);
  return transact('rw', async (db) => {
    const row = await projectRow(db, projectId);
    const run = { ...result.run, number: nextRunNumber(row, await rowsOf(db.runs, projectId).toArray()) };
    await db.runs.put({ ...run, projectId });
    await db.scores.put({ ...result.scores, id: run.id, projectId });
    await db.models.put({ blob, id: run.id, projectId });
    await db.plans.delete(projectId);
    return { run, revision: await revise(db, { ...row, ...afterFinishing(run) }) };
  });
}

/** Full storage takes a transaction that only deletes, so that comes first and alone. */
export async function deleteRun(projectId: string, runId: string): Promise<number> {
  const runs = await transact('rw', async (db) => {
    const before = await rowsOf(db.runs, projectId).sortBy('number');
    await Promise.all([db.runs, db.scores, db.models].map((table) => table.delete([projectId, runId])));
    return before;
  });
  return transact('rw', async (db) => {
    const row = await projectRow(db, projectId);
    return revise(db, { ...row, ...afterDeleting(row, runs, runId) });
  });
}

/** Gives the project's new revision. */
export function saveTest(projectId: string, runId: string, test: TestScores): Promise<number> {
  return transact('rw', async (db) => {
    const run = await db.runs.get([projectId, runId]);
    if (!run) throw new RungError('bad-input', 'This run is not stored, so its test scores cannot be kept.');
    await db.runs.put({ ...run, test });
    return revise(db, await projectRow(db, projectId));
  });
}

export function readScores(projectId: string, runId: string): Promise<RunScores | undefined> {
  return withDatabase(async (db) => {
    const row = await db.scores.get([projectId, runId]);
    if (!row) return undefined;
    const { id, ...scores } = withoutOwner(row);
    return scores;
  });
}

/** The bytes of a run's `.rung` file. */
export async function readModel(projectId: string, runId: string): Promise<Blob | undefined> {
  const row = await withDatabase((db) => db.models.get([projectId, runId]));
  return row && fromStored(row.blob);
}

export interface SavedModel {
  /** The project's id. The studio opens it at `/train/?project=<id>`. */
  id: string;
  /** The project's name. */
  name: string;
  /** The labels of the model's levels, in order. */
  labels: string[];
  finishedAt: number;
  /** For `loadModel`. */
  file: Blob;
}

/** The model that each project has in use, newest first. It is empty where storage is unavailable. */
export async function listSavedModels(): Promise<SavedModel[]> {
  try {
    // A visitor who has never opened the studio is spared the database and its code.
    if (!(await indexedDB.databases()).some(({ name }) => name === DATABASE_NAME)) return [];
    return await transact('r', async (db) => {
      const saved: SavedModel[] = [];
      for (const { id, name, runId = '' } of await db.projects.toArray()) {
        const [run, model] = await Promise.all([db.runs.get([id, runId]), db.models.get([id, runId])]);
        if (!run || !model) continue;
        const labels = run.scale.levels.map(({ label }) => label);
        saved.push({ id, name, labels, finishedAt: run.finishedAt, file: fromStored(model.blob) });
      }
      return saved.sort((a, b) => b.finishedAt - a.finishedAt);
    });
  } catch {
    return [];
  }
}
