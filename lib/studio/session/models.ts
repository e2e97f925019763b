/** The model in use, and the results of the run in use. Both follow the project's `runId`. */
import { createStore } from 'zustand/vanilla';
import { loadModel, type Model } from '../../ordinal';
import { messageOf, refuse } from '../../ordinal/basics';
import { dropCheckpoint } from '../../ordinal/embedding';
import type { FinishedRun, Results, Run, TestScores } from '../project/records';
import { addRun, removeRun, setTest } from '../project/runs';
import { deleteRunRows } from '../store/projects';
import { readModel, readScores } from '../store/runs';
import type { Session } from './session';

export type Origin =
  | { kind: 'run'; run: Pick<Run, 'id' | 'number'> }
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

export interface ModelState {
  current?: ModelInUse;
  loading: boolean;
  failure?: string;
  results?: Results;
  /** A finished run that storage has refused. */
  unstored?: FinishedRun;
}

export class Models {
  readonly state = createStore<ModelState>(() => ({ loading: false }));
  /** Only the latest request for a model may put one in use. */
  private request = 0;

  constructor(private readonly session: Session) {
    session.state.subscribe(({ project, runs }, before) => {
      const { results } = this.state.getState();
      const run = runs.find(({ id }) => id === results?.run.id);
      if (project.id !== before.project.id) {
        this.adopt(undefined);
        this.state.setState({ results: undefined });
      } else if (results && run && run !== results.run) this.state.setState({ results: { ...results, run } });
      if (project.id === before.project.id && project.runId === before.project.runId) return;
      this.state.setState({ unstored: undefined });
      this.loadRun().catch(session.notify);
    });
  }

  adopt(current: ModelInUse | undefined): void {
    this.request++;
    const former = this.state.getState().current?.model;
    this.state.setState({ current, loading: false, failure: undefined });
    if (former !== current?.model) former?.dispose();
  }

  private async load(file: Blob | Promise<Blob | undefined>, origin: Origin): Promise<void> {
    const own = ++this.request;
    this.state.setState({ loading: true, failure: undefined });
    try {
      const blob = (await file) ?? refuse('This run’s model is no longer stored. Train again.');
      const model = await loadModel(blob, { backend: this.session.contents.project.settings.backend });
      if (own === this.request) this.adopt({ model, origin });
      else model.dispose();
    } catch (error) {
      if (own === this.request) this.state.setState({ loading: false, failure: messageOf(error) });
    }
  }

  openFile(file: File): Promise<void> {
    return this.load(file, { kind: 'file', name: file.name });
  }

  /** Shows the results of the project's run, and loads its model. A run that is not stored stays the one in use. */
  async loadRun(): Promise<void> {
    const { contents, signal } = this.session;
    const { project, runs } = contents;
    const { current, unstored } = this.state.getState();
    const run = unstored?.run ?? runs.find(({ id }) => id === project.runId);
    if (run && current?.origin.kind === 'run' && current.origin.run.id === run.id) return;
    this.adopt(undefined);
    if (!run) return this.state.setState({ results: undefined });
    void this.load(unstored?.model ?? readModel(project.id, run.id), { kind: 'run', run });
    const scores = unstored?.scores ?? (await readScores(project.id, run.id));
    if (!signal.aborted && (unstored || this.session.contents.project.runId === run.id))
      this.state.setState({ results: scores && { run, scores } });
  }

  /** The run's plan and checkpoint stay until it is stored, so that a reload can finish it. */
  async store(finished: FinishedRun): Promise<void> {
    const { session } = this;
    const { contents, signal } = session;
    try {
      await session.write((now) => addRun(now, finished.run), { runs: [finished], endsPlan: true });
    } catch (error) {
      if (!signal.aborted) this.state.setState({ unstored: finished });
      throw error;
    }
    session.dismissStorageNotice();
    if (session.state.getState().durable) await dropCheckpoint(contents.project.id);
  }

  async retryStoring(): Promise<void> {
    const { unstored } = this.state.getState();
    this.state.setState({ unstored: undefined });
    if (unstored) await this.store(unstored);
  }

  keepTest(runId: string, test: TestScores): void {
    const { unstored } = this.state.getState();
    if (unstored?.run.id !== runId) return this.session.set((contents) => setTest(contents, runId, test));
    const tested = { ...unstored, run: { ...unstored.run, test } };
    this.state.setState({ results: tested, unstored: tested });
  }

  async chooseRun(runId: string): Promise<void> {
    this.state.setState({ unstored: undefined });
    this.session.set(() => ({ project: { runId } }));
    await this.loadRun();
  }

  async deleteRun(runId: string): Promise<void> {
    const { session } = this;
    await deleteRunRows(session.contents.project.id, runId);
    await session.write((contents) => removeRun(contents, runId));
    session.dismissStorageNotice();
    await this.retryStoring();
  }
}
