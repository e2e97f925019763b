/** The model in use, and the results of the run in use. Both follow the project's `runId`. */
import { create } from 'zustand';
import { loadModel, messageOf, type Model } from '@/lib/ordinal';
import {
  afterDeleting,
  afterFinishing,
  deleteRun,
  dropCheckpoint,
  readModel,
  readScores,
  resultsOf,
  saveRun,
  saveTest,
  type FinishedRun,
  type Results,
  type Run,
  type TestScores,
} from '@/lib/studio';
import { commit } from './edits';
import { dismissStorageNotice, notify } from './notices';
import { projectSignal, useProject } from './project';
import { write } from './saving';

export type Origin =
  | { kind: 'run'; run: Pick<Run, 'id' | 'number' | 'settings'> }
  /** The quick model of a run that is still fine-tuning. */
  | { kind: 'early' }
  | { kind: 'file'; name: string };

export interface ModelInUse {
  model: Model;
  origin: Origin;
}

export function nameOf(origin: Origin): string {
  if (origin.kind === 'file') return origin.name;
  return origin.kind === 'run' ? `run ${origin.run.number}` : 'the quick model';
}

interface ModelState {
  current?: ModelInUse;
  loading: boolean;
  failure?: string;
  results?: Results;
  /** A finished run that storage has refused. */
  unstored?: FinishedRun;
}

export const useModel = create<ModelState>(() => ({ loading: false }));

/** Only the latest request for a model may put one in use. */
let request = 0;

export function adopt(current: ModelState['current']): void {
  request++;
  const former = useModel.getState().current?.model;
  useModel.setState({ current, loading: false, failure: undefined });
  if (former !== current?.model) former?.dispose();
}

async function load(file: Promise<Blob | undefined>, origin: Origin): Promise<void> {
  const own = ++request;
  useModel.setState({ loading: true, failure: undefined });
  try {
    const blob = await file;
    if (!blob) throw new Error('This run’s model is no longer stored. Train again.');
    const model = await loadModel(blob, { backend: useProject.getState().project.settings.backend });
    if (own === request) adopt({ model, origin });
    else model.dispose();
  } catch (error) {
    if (own === request) useModel.setState({ loading: false, failure: messageOf(error) });
  }
}

export function openModelFile(file: File): Promise<void> {
  return load(Promise.resolve(file), { kind: 'file', name: file.name });
}

/** Shows the results of the project's run, and loads its model. A run that is not stored stays the one in use. */
export async function loadRun(): Promise<void> {
  const { project, runs } = useProject.getState();
  const { current, unstored } = useModel.getState();
  const run = unstored?.run ?? runs.find(({ id }) => id === project.runId);
  if (run && current?.origin.kind === 'run' && current.origin.run.id === run.id) return;
  adopt(undefined);
  if (!run) return useModel.setState({ results: undefined });
  void load(unstored ? Promise.resolve(unstored.model) : readModel(project.id, run.id), { kind: 'run', run });
  if (unstored) return;
  const signal = projectSignal();
  const scores = await readScores(project.id, run.id);
  if (!signal.aborted && useProject.getState().project.runId === run.id) {
    useModel.setState({ results: scores && resultsOf(run, scores) });
  }
}

/** The run's plan and checkpoint stay until it is stored, so that a reload can finish it. */
export async function storeRun(finished: FinishedRun): Promise<void> {
  const [{ project, durable }, left] = [useProject.getState(), projectSignal()];
  try {
    await write(
      (projectId) => saveRun(projectId, finished),
      (state, { run }) => ({
        project: { ...state.project, ...afterFinishing(run) },
        runs: [...state.runs, run],
      }),
    );
  } catch (error) {
    if (!left.aborted) useModel.setState({ unstored: finished });
    throw error;
  }
  dismissStorageNotice();
  if (durable) await dropCheckpoint(project.id);
}

export async function retryStoring(): Promise<void> {
  const { unstored } = useModel.getState();
  useModel.setState({ unstored: undefined });
  if (unstored) await storeRun(unstored);
}

export async function keepTest(runId: string, test: TestScores): Promise<void> {
  const tested = <T extends Results>(each?: T): T | undefined =>
    each?.run.id === runId ? { ...each, run: { ...each.run, test } } : each;
  useModel.setState(({ results, unstored }) => ({ results: tested(results), unstored: tested(unstored) }));
  if (useModel.getState().unstored?.run.id === runId) return;
  await write(
    async (projectId) => ({ revision: await saveTest(projectId, runId, test) }),
    ({ runs }) => ({ runs: runs.map((run) => (run.id === runId ? { ...run, test } : run)) }),
  ).catch(notify);
}

useProject.subscribe(({ project }, before) => {
  if (project.id !== before.project.id) {
    adopt(undefined);
    useModel.setState({ results: undefined });
  }
  if (project.id === before.project.id && project.runId === before.project.runId) return;
  useModel.setState({ unstored: undefined });
  loadRun().catch(notify);
});

/** The model of the run whose results are on show, if it is the one in use. */
export function useRunModel(): Model | undefined {
  return useModel(({ current }) => (current?.origin.kind === 'run' ? current.model : undefined));
}

export async function chooseRun(runId: string): Promise<void> {
  useModel.setState({ unstored: undefined });
  await commit({ project: () => ({ runId }) });
  await loadRun();
}

export async function discardRun(runId: string): Promise<void> {
  await write(
    async (projectId) => ({ revision: await deleteRun(projectId, runId) }),
    ({ project, runs }) => ({
      runs: runs.filter(({ id }) => id !== runId),
      project: { ...project, ...afterDeleting(project, runs, runId) },
    }),
  );
  dismissStorageNotice();
  await retryStoring();
}
