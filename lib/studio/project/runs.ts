/** Edits of a project's list of runs. */
import type { Change } from './changes';
import type { Contents, Run, TestScores } from './records';

/** It is put in use, under the next number. An automatic run replaces the automatic ones before it. */
export function addRun({ project, runs }: Contents, run: Run): Change {
  const number = project.lastRunNumber + 1;
  const kept = runs.filter(({ id, automatic }) => id !== run.id && !(automatic && run.automatic));
  return { project: { runId: run.id, lastRunNumber: number }, runs: [...kept, { ...run, number }] };
}

/** If the run was in use, the latest of the others takes its place. */
export function removeRun({ project, runs }: Contents, runId: string): Change {
  const kept = runs.filter(({ id }) => id !== runId);
  return { project: { runId: project.runId === runId ? kept.at(-1)?.id : project.runId }, runs: kept };
}

export function setTest({ runs }: Contents, runId: string, test: TestScores): Change {
  return { runs: runs.map((run) => (run.id === runId ? { ...run, test } : run)) };
}
