/**
 * The run under way. Its plan is stored before it starts, and a Web Lock is held while it lasts. So a project has one
 * run at a time, the browser does not freeze its tab, and a plan without a lock is a run that was cut off.
 */
import { create } from 'zustand';
import {
  loadModel,
  messageOf,
  train,
  type Model,
  type Progress,
  type Sample,
  type Scale,
  type TrainOptions,
} from '@/lib/ordinal';
import {
  adaptOptionsOf,
  backbonesOf,
  countCrash,
  deletePlan,
  nextRunNumber,
  planRun,
  readFiles,
  readPlan,
  readSmallFiles,
  sameScale,
  savePlan,
  saveQuickModel,
  scoresOf,
  seesWholePictures,
  trainOptionsOf,
  type AdaptedModel,
  type QuickModel,
  type RunKind,
  type RunPlan,
  type RunScores,
} from '@/lib/studio';
import { hasCrashed, noteLeaving } from './crashes';
import { adopt, discardRun, storeRun, useModel } from './model';
import { notify } from './notices';
import { onProjectOpened, projectSignal, useProject } from './project';
import { anySignal } from './signals';
import { tellTabs } from './tabs';
import { showView } from './view';

export type RunState =
  | { status: 'checking' | 'elsewhere' }
  | { status: 'idle'; failure?: string }
  /** The run has crashed its tab too often to go on unasked. */
  | { status: 'crashed'; goOn: (backend?: 'wasm') => void; stop: () => void }
  | { status: 'running'; resumed: boolean; scale: Scale; progress?: Progress; stop: () => void };

const CRASHES_TO_ASK = 2;

export const useRun = create<RunState>(() => ({ status: 'checking' }));

function lockOf(projectId: string): string {
  return `rung-run-${projectId}`;
}

/** The plan less the samples whose files are gone, and the options that train it. */
async function prepare(planned: RunPlan): Promise<{ plan: RunPlan; options: TrainOptions }> {
  const read = seesWholePictures(planned) ? readSmallFiles : readFiles;
  const files = await read(planned.samples.map(({ hash }) => hash));
  const samples = planned.samples.flatMap((sample, i) => (files[i] ? [{ ...sample, image: files[i] }] : []));
  const hashes = backbonesOf(planned.settings).map(({ hash }) => hash);
  const backbones = await readFiles(hashes);
  const options = trainOptionsOf(planned, samples, new Map(hashes.map((hash, i) => [hash, backbones[i]])));
  return { plan: { ...planned, samples }, options };
}

async function adapt(
  plan: RunPlan,
  { name, hash }: AdaptedModel,
  samples: Sample[],
  { signal, onProgress }: Pick<TrainOptions, 'signal' | 'onProgress'>,
): Promise<Model> {
  const source = hash ? (await readFiles([hash]))[0] : 'age';
  if (!source) throw new Error(`The file of ${name} is no longer stored. Choose it again under Make it yours.`);
  const model = await loadModel(source, { backend: plan.settings.backend, signal });
  try {
    if (!sameScale(model.scale, plan.scale))
      throw new Error(`The scale of ${name} has changed. Choose it again under Make it yours.`);
    return await model.adapt({
      ...adaptOptionsOf(plan, samples),
      signal,
      onProgress: ({ done, total }) =>
        onProgress?.({ stage: 'features', done, total, fraction: done / total, curve: [] }),
    });
  } finally {
    model.dispose();
  }
}

interface Scored {
  model: Model;
  scores: RunScores;
}

/** The model is put in use before it is stored, so that it can be downloaded even if storage is full. */
async function keep(
  { id, settings, scale, levelIds, automatic, adapts }: RunPlan,
  { model, scores }: Scored,
): Promise<void> {
  const left = projectSignal();
  const { report, details } = model;
  const file = await model.save();
  if (left.aborted) return model.dispose();
  const { project, runs } = useProject.getState();
  const [number, computed] = [nextRunNumber(project, runs), details?.computed ?? 0];
  const run = {
    id,
    number,
    settings: {
      ...settings,
      // A run that was stopped, or that gained nothing by DINOv2, has none.
      extraBackbone: model.extraBackbone ? settings.extraBackbone : undefined,
      ...(adapts && { backbone: model.faces ? ('faces' as const) : ('general' as const) }),
    },
    scale,
    levelIds,
    report,
    computed,
    finishedAt: Date.now(),
    ...(automatic && { automatic }),
    ...(adapts && { adaptedFrom: adapts.name }),
  };
  adopt({ model, origin: { kind: 'run', run } });
  useModel.setState({ results: { run, scores }, unstored: undefined });
  try {
    await storeRun({ run, scores, model: file });
    for (const former of runs) if (automatic && former.automatic && !left.aborted) await discardRun(former.id);
  } catch (error) {
    notify(error);
  }
}

/** The plan as the user wants it to go on, or nothing if they stop it or leave. */
function askAfterCrashes(plan: RunPlan, left: AbortSignal): Promise<RunPlan | undefined> {
  return new Promise((resolve) => {
    const stop = (): void => resolve(undefined);
    const goOn = (backend = plan.settings.backend): void =>
      resolve({ ...plan, settings: { ...plan.settings, backend } });
    left.addEventListener('abort', stop);
    useRun.setState({ status: 'crashed', goOn, stop }, true);
    showView('results');
  });
}

/** Call it while holding the project's lock. `earlier` is given for a run that was cut off. */
async function execute(
  projectId: string,
  left: AbortSignal,
  stored: RunPlan,
  earlier?: { quick?: QuickModel },
): Promise<void> {
  const stopper = new AbortController();
  const signal = anySignal(left, stopper.signal);
  const running = {
    status: 'running',
    resumed: earlier !== undefined,
    scale: stored.scale,
    stop: () => stopper.abort(),
  } as const;
  const endNoting = noteLeaving(projectId, left);
  let failure: string | undefined;
  /** A run that is stopped, or that fails, keeps this. */
  let quick: Scored | undefined;
  function show(early: Scored): void {
    if (left.aborted) return early.model.dispose();
    quick = early;
    adopt({ model: early.model, origin: { kind: 'early' } });
  }
  async function takeQuick(model: Model, scores: RunScores): Promise<void> {
    if (signal.aborted) return model.dispose();
    show({ model, scores });
    await saveQuickModel(projectId, { model: await model.save(), scores });
  }

  async function run(): Promise<Scored | undefined> {
    if (!earlier) await savePlan(projectId, stored).catch(notify);
    if (earlier?.quick)
      show({ ...earlier.quick, model: await loadModel(earlier.quick.model, { backend: stored.settings.backend }) });
    const planned = (stored.crashes ?? 0) < CRASHES_TO_ASK ? stored : await askAfterCrashes(stored, left);
    if (!planned) return undefined;
    useRun.setState(running, true);
    const { plan, options } = await prepare(planned);
    const all: TrainOptions = {
      ...options,
      signal,
      crashes: plan.crashes,
      workspace: useProject.getState().durable ? projectId : undefined,
      onProgress: (progress) => signal.aborted || useRun.setState({ ...running, progress }, true),
      // If storage refuses it, it is only made again after a reload.
      onQuickModel: (model) => void takeQuick(model, scoresOf(plan, model.details)).catch(() => undefined),
    };
    const model = await (plan.adapts ? adapt(plan, plan.adapts, all.samples, all) : train(all));
    return { model, scores: scoresOf(plan, model.details) };
  }

  useRun.setState(running, true);
  const made = await run().catch((error: unknown) => void (failure = signal.aborted ? undefined : messageOf(error)));
  endNoting();
  // The plan outlives a move to another project, so that the run goes on when the user returns.
  if (left.aborted) return made?.model.dispose();
  try {
    const kept = made ?? (quick && (await stillOpen(quick, projectId)));
    await (kept ? keep(stored, kept) : deletePlan(projectId));
  } catch (error) {
    notify(error);
  }
  if (!left.aborted) useRun.setState({ status: 'idle', failure }, true);
}

/** The quick model is disposed of if the user puts another in use during the run. Its stored file then serves. */
async function stillOpen(quick: Scored, projectId: string): Promise<Scored | undefined> {
  if (useModel.getState().current?.model === quick.model) return quick;
  const file = (await readPlan(projectId))?.quick?.model;
  return (
    file && { ...quick, model: await loadModel(file, { backend: useProject.getState().project.settings.backend }) }
  );
}

/** Waits for another tab's run to end, and goes on with a run that was cut off, here or there. */
export async function followRun(): Promise<void> {
  const [projectId, left] = [useProject.getState().project.id, projectSignal()];
  useRun.setState({ status: 'checking' }, true);
  try {
    const { held = [] } = await navigator.locks.query();
    if (held.some(({ name }) => name === lockOf(projectId))) useRun.setState({ status: 'elsewhere' }, true);
    await navigator.locks.request(lockOf(projectId), { signal: left }, async () => {
      const found = await readPlan(projectId);
      if (left.aborted) return;
      const crashed = hasCrashed(projectId);
      if (!found) return useRun.setState({ status: 'idle' }, true);
      const crashes = (found.plan.crashes ?? 0) + Number(crashed);
      if (crashed) await countCrash(projectId, crashes).catch(notify);
      await execute(projectId, left, { ...found.plan, crashes }, found);
    });
  } catch (error) {
    if (!left.aborted) useRun.setState({ status: 'idle', failure: messageOf(error) }, true);
  }
}

export async function startRun(kind: RunKind = 'asked'): Promise<void> {
  if (useRun.getState().status !== 'idle') return;
  const [state, left] = [useProject.getState(), projectSignal()];
  const projectId = state.project.id;
  useRun.setState({ status: 'checking' }, true);
  const ran = await navigator.locks.request(lockOf(projectId), { ifAvailable: true }, async (lock) => {
    if (!lock) return false;
    tellTabs({ kind: 'run-started', projectId });
    await execute(projectId, left, planRun(state, kind));
    return true;
  });
  if (!ran) await followRun();
}

onProjectOpened(() => void followRun());
