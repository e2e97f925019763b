/** What a project says of its runs: which is in use, and the last number given. The store and the page both use these. */
import type { Project, Run } from './types';

type RunFields = Pick<Project, 'runId' | 'lastRunNumber'>;

/** A project of backup version 1 has no `lastRunNumber`, so its runs count too. */
export function nextRunNumber({ lastRunNumber = 0 }: RunFields, runs: readonly Run[]): number {
  return Math.max(lastRunNumber, ...runs.map(({ number }) => number)) + 1;
}

export function afterFinishing({ id, number }: Run): RunFields {
  return { runId: id, lastRunNumber: number };
}

/** If the run was in use, the latest of the others takes its place. `runs` are oldest first, and include it. */
export function afterDeleting(project: RunFields, runs: readonly Run[], runId: string): RunFields {
  return {
    runId: project.runId === runId ? runs.findLast(({ id }) => id !== runId)?.id : project.runId,
    lastRunNumber: nextRunNumber(project, runs) - 1,
  };
}
