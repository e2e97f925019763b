/**
 * The run under way. Its plan is stored before it starts, and a Web Lock is held while it lasts. So a project has one
 * run at a time, the browser does not freeze its tab, and a plan without a lock is a run that was cut off.
 */
import { createStore } from 'zustand/vanilla';
import { loadModel, type Model } from '../../ordinal';
import { messageOf, type Progress, type Scale } from '../../ordinal/basics';
import { planRun, runOf, runPlan, scoresOf, type RunKind } from '../project/plan';
import type { RunPlan, RunScores } from '../project/records';
import { readCopies, readFiles } from '../store/files';
import { countCrash, deletePlan, readPlan, savePlan, saveQuickModel, type QuickModel } from '../store/runs';
import { hasCrashed, noteLeaving } from './crashes';
import type { Models } from './models';
import type { Session } from './session';
import { anySignal } from './signals';

export type RunState =
  | { status: 'checking' | 'elsewhere' }
  | { status: 'idle'; failure?: string }
  /** The run has crashed its tab too often to go on unasked. */
  | { status: 'crashed'; goOn: (backend?: 'wasm') => void; stop: () => void }
  | { status: 'running'; resumed: boolean; scale: Scale; progress?: Progress; stop: () => void };

const CRASHES_TO_ASK = 2;

function lockOf(projectId: string): string {
  return `rung-run-${projectId}`;
}

interface Trained {
  model: Model;
  scores: RunScores;
}

export class Runner {
  readonly state = createStore<RunState>(() => ({ status: 'checking' }));
  /** Told of each start, so that other tabs can be. */
  onStarted?: (projectId: string) => void;

  constructor(
    private readonly session: Session,
    private readonly models: Models,
  ) {
    session.onOpened(() => void this.follow());
  }

  private show(state: RunState): void {
    this.state.setState(state, true);
  }

  async start(kind: RunKind = 'asked'): Promise<void> {
    if (this.state.getState().status !== 'idle') return;
    const { contents, signal } = this.session;
    const projectId = contents.project.id;
    this.show({ status: 'checking' });
    const ran = await navigator.locks.request(lockOf(projectId), { ifAvailable: true }, async (lock) => {
      if (!lock) return false;
      this.onStarted?.(projectId);
      await this.execute(projectId, signal, planRun(contents, kind));
      return true;
    });
    if (!ran) await this.follow();
  }

  /** Waits for another tab's run to end, and goes on with a run that was cut off, here or there. */
  async follow(): Promise<void> {
    const { contents, signal: left } = this.session;
    const projectId = contents.project.id;
    this.show({ status: 'checking' });
    try {
      const { held = [] } = await navigator.locks.query();
      if (held.some(({ name }) => name === lockOf(projectId))) this.show({ status: 'elsewhere' });
      await navigator.locks.request(lockOf(projectId), { signal: left }, async () => {
        const found = await readPlan(projectId);
        if (left.aborted) return;
        const crashed = hasCrashed(projectId);
        if (!found) return this.show({ status: 'idle' });
        const crashes = found.plan.crashes + Number(crashed);
        if (crashed) await countCrash(projectId, crashes).catch(this.session.notify);
        await this.execute(projectId, left, { ...found.plan, crashes }, found);
      });
    } catch (error) {
      if (!left.aborted) this.show({ status: 'idle', failure: messageOf(error) });
    }
  }

  /** The plan as the user wants it to go on, or nothing if they stop it or leave. */
  private askAfterCrashes(plan: RunPlan, left: AbortSignal): Promise<RunPlan | undefined> {
    return new Promise((resolve) => {
      const stop = (): void => resolve(undefined);
      const goOn = (backend = plan.settings.backend): void =>
        resolve({ ...plan, settings: { ...plan.settings, backend } });
      left.addEventListener('abort', stop);
      this.show({ status: 'crashed', goOn, stop });
    });
  }

  /** The model is put in use before it is stored, so that it can be downloaded even if storage is full. */
  private async keep(plan: RunPlan, { model, scores }: Trained, left: AbortSignal): Promise<void> {
    const file = await model.save();
    if (left.aborted) return model.dispose();
    const run = runOf(plan, model, this.session.contents.project.lastRunNumber + 1);
    this.models.adopt({ model, origin: { kind: 'run', run } });
    this.models.state.setState({ results: { run, scores }, unstored: undefined });
    await this.models.store({ run, scores, model: file });
  }

  /** Call it while holding the project's lock. `earlier` is given for a run that was cut off. */
  private async execute(
    projectId: string,
    left: AbortSignal,
    stored: RunPlan,
    earlier?: { quick?: QuickModel },
  ): Promise<void> {
    const { session, models } = this;
    const stopper = new AbortController();
    const signal = anySignal(left, stopper.signal);
    const running = {
      status: 'running',
      resumed: earlier !== undefined,
      scale: stored.scale,
      stop: () => stopper.abort(),
    } as const;
    const endNoting = noteLeaving(projectId, left);
    const reopen = async ({ model, scores }: QuickModel): Promise<Trained> => ({
      scores,
      model: await loadModel(model, { backend: stored.settings.backend }),
    });
    let failure: string | undefined;
    /** A run that is stopped, or that fails, keeps this. */
    let quick: Trained | undefined;

    function showQuick(early: Trained): void {
      if (left.aborted) return early.model.dispose();
      quick = early;
      models.adopt({ model: early.model, origin: { kind: 'early' } });
    }

    async function takeQuick(model: Model): Promise<void> {
      if (signal.aborted) return model.dispose();
      const scores = scoresOf(stored, model.details);
      showQuick({ model, scores });
      await saveQuickModel(projectId, { model: await model.save(), scores });
    }

    /** The quick model is disposed of if the user puts another in use during the run. Its stored file then serves. */
    async function openQuick(): Promise<Trained | undefined> {
      if (!quick || models.state.getState().current?.model === quick.model) return quick;
      const saved = (await readPlan(projectId))?.quick;
      return saved && reopen(saved);
    }

    const run = async (): Promise<Trained | undefined> => {
      if (!earlier) await savePlan(projectId, stored).catch(session.notify);
      if (earlier?.quick) showQuick(await reopen(earlier.quick));
      const plan = stored.crashes < CRASHES_TO_ASK ? stored : await this.askAfterCrashes(stored, left);
      if (!plan) return undefined;
      this.show(running);
      const copies = await readCopies([...plan.inputs.map(({ hash }) => hash), ...(plan.unlabelled ?? [])]);
      const model = await runPlan(
        plan,
        readFiles,
        {
          signal,
          workspace: session.state.getState().durable ? projectId : undefined,
          onProgress: (progress) => signal.aborted || this.show({ ...running, progress }),
          // If storage refuses it, it is only made again after a reload.
          onQuickModel: (model) => void takeQuick(model).catch(() => undefined),
        },
        copies,
      );
      return { model, scores: scoresOf(plan, model.details) };
    };

    this.show(running);
    const made = await run().catch((error: unknown) => void (failure = signal.aborted ? undefined : messageOf(error)));
    endNoting();
    // The plan outlives a move to another project, so that the run goes on when the user returns.
    if (left.aborted) return made?.model.dispose();
    await session.attempt(async () => {
      const kept = made ?? (await openQuick());
      await (kept ? this.keep(stored, kept, left) : deletePlan(projectId));
    });
    if (!left.aborted) this.show({ status: 'idle', failure });
  }
}
