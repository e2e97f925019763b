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
  deletePlan,
  nextRunNumber,
  planRun,
  readFiles,
  readPlan,
  readSmallFiles,
  sameScale,
  savePlan,
  scoresOf,
  seesWholePictures,
  trainOptionsOf,
  type AdaptedModel,
  type RunKind,
  type RunPlan,
} from '@/lib/studio';
import { adopt, discardRun, loadRun, storeRun, useModel } from './model';
import { notify } from './notices';
import { onProjectOpened, projectSignal, useProject } from './project';
import { anySignal } from './signals';
import { tellTabs } from './tabs';

export type RunState =
  | { status: 'checking' | 'elsewhere' }
  | { status: 'idle'; failure?: string }
  | { status: 'running'; resumed: boolean; scale: Scale; progress?: Progress; stop: () => void };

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

/** The model is put in use before it is stored, so that it can be downloaded even if storage is full. */
async function keep(
  { id, settings, scale, levelIds, samples, automatic, adapts }: RunPlan,
  model: Model,
): Promise<void> {
  const left = projectSignal();
  const { report, details } = model;
  const scores = scoresOf({ samples, scale }, details);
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

/** Call it while holding the project's lock. */
async function execute(projectId: string, left: AbortSignal, planned: RunPlan, resumed: boolean): Promise<void> {
  const stopper = new AbortController();
  const signal = anySignal(left, stopper.signal);
  const running = { status: 'running', resumed, scale: planned.scale, stop: () => stopper.abort() } as const;
  let failure: string | undefined;
  useRun.setState(running, true);
  try {
    if (!resumed) await savePlan(projectId, planned).catch(notify);
    const { plan, options } = await prepare(planned);
    const all: TrainOptions = {
      ...options,
      signal,
      workspace: useProject.getState().durable ? projectId : undefined,
      onProgress: (progress) => signal.aborted || useRun.setState({ ...running, progress }, true),
      onQuickModel: (quick) => (signal.aborted ? quick.dispose() : adopt({ model: quick, origin: { kind: 'early' } })),
    };
    const made = plan.adapts ? adapt(plan, plan.adapts, all.samples, all) : train(all);
    const model = await made.catch((error: unknown) => {
      // Stopping during fine-tuning keeps what there is: the quick model.
      const { current } = useModel.getState();
      if (stopper.signal.aborted && current?.origin.kind === 'early') return current.model;
      throw error;
    });
    if (left.aborted) return model.dispose();
    await keep(plan, model);
  } catch (error) {
    // The plan outlives a move to another project, so that the run goes on when the user returns.
    if (left.aborted) return;
    if (!stopper.signal.aborted) failure = messageOf(error);
    await deletePlan(projectId).catch(notify);
    if (useModel.getState().current?.origin.kind === 'early') loadRun().catch(notify);
  }
  if (!left.aborted) useRun.setState({ status: 'idle', failure }, true);
}

/** Waits for another tab's run to end, and goes on with a run that was cut off, here or there. */
export async function followRun(): Promise<void> {
  const [projectId, left] = [useProject.getState().project.id, projectSignal()];
  useRun.setState({ status: 'checking' }, true);
  try {
    const { held = [] } = await navigator.locks.query();
    if (held.some(({ name }) => name === lockOf(projectId))) useRun.setState({ status: 'elsewhere' }, true);
    await navigator.locks.request(lockOf(projectId), { signal: left }, async () => {
      const plan = await readPlan(projectId);
      if (left.aborted) return;
      if (plan) await execute(projectId, left, plan, true);
      else useRun.setState({ status: 'idle' }, true);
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
    await execute(projectId, left, planRun(state, kind), false);
    return true;
  });
  if (!ran) await followRun();
}

onProjectOpened(() => void followRun());
