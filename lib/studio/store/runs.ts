/** Runs: the plan of the one under way, and the results of those that ended. */
import type { Contents, FinishedRun, Project, RunPlan, RunScores } from '../project/records';
import { fromStored, toStored } from './blobs';
import { DATABASE_NAME, transact, withDatabase, withoutOwner } from './database';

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

/** Each run with its scores and its model. */
export async function readRuns({ project, runs }: Contents): Promise<FinishedRun[]> {
  const found: FinishedRun[] = [];
  for (const run of runs) {
    const scores = await readScores(project.id, run.id);
    const model = await readModel(project.id, run.id);
    if (scores && model) found.push({ run, scores, model });
  }
  return found;
}

export interface SavedModel extends Pick<Project, 'id' | 'name'> {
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
        if (run && model) saved.push({ id, name, finishedAt: run.finishedAt, file: fromStored(model.blob) });
      }
      return saved.sort((a, b) => b.finishedAt - a.finishedAt);
    });
  } catch {
    return [];
  }
}
