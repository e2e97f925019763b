/** The model in use, and the results of the run in use. Both follow the project's `runId`. */
import { create } from 'zustand';
import { loadModel, messageOf, type Model } from '@/lib/ordinal';
import { deleteRun, readModel, readScores, type Run, type RunScores } from '@/lib/ordinal/projects';
import { commit } from './edits';
import { notify } from './notices';
import { projectSignal, useProject } from './project';
import { write } from './saving';

export type Origin =
  | { kind: 'run'; runId: string }
  /** The quick model of a run that is still fine-tuning. */
  | { kind: 'early' }
  | { kind: 'file'; name: string };

export interface Results {
  run: Run;
  scores: RunScores;
}

interface ModelState {
  current?: { model: Model; origin: Origin };
  loading: boolean;
  failure?: string;
  results?: Results;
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

/** Shows the results of the project's run, and loads its model. */
export async function loadRun(): Promise<void> {
  const { project, runs } = useProject.getState();
  const run = runs.find(({ id }) => id === project.runId);
  const origin = useModel.getState().current?.origin;
  if (run && origin?.kind === 'run' && origin.runId === run.id) return;
  adopt(undefined);
  if (!run) return useModel.setState({ results: undefined });
  void load(readModel(project.id, run.id), { kind: 'run', runId: run.id });
  const signal = projectSignal();
  const scores = await readScores(project.id, run.id);
  if (!signal.aborted && useProject.getState().project.runId === run.id) {
    useModel.setState({ results: scores && { run, scores } });
  }
}

useProject.subscribe(({ project }, before) => {
  if (project.id !== before.project.id) {
    adopt(undefined);
    useModel.setState({ results: undefined });
  }
  if (project.id !== before.project.id || project.runId !== before.project.runId) loadRun().catch(notify);
});

/** The model of the run whose results are on show, if it is the one in use. */
export function useRunModel(): Model | undefined {
  return useModel(({ current }) => (current?.origin.kind === 'run' ? current.model : undefined));
}

export function chooseRun(runId: string): Promise<void> {
  return commit({ project: () => ({ runId }) });
}

export async function discardRun(runId: string): Promise<void> {
  await write(
    async (projectId) => ({ revision: await deleteRun(projectId, runId) }),
    ({ project, runs }) => {
      const others = runs.filter(({ id }) => id !== runId);
      return { runs: others, project: project.runId === runId ? { ...project, runId: others.at(-1)?.id } : project };
    },
  );
}
