/** Edits of the open project. They show at once, are saved in the background, and can be undone. */
import {
  applyChange,
  baseName,
  invertChange,
  keepingCosts,
  labelByHand,
  purgePictures,
  saveChange,
  setMetric,
  type Change,
  type Settings,
} from '@/lib/studio';
import { counted } from '@/lib/ordinal/wording';
import { attempt, dismissStorageNotice, notify } from './notices';
import { useProject, type Step } from './project';
import { write } from './saving';

const HISTORY = 100;

/** Makes a change outside the history, and resolves once it is stored. */
export async function commit(asked: Change): Promise<void> {
  const change = keepingCosts(asked);
  const saved = write(async (projectId) => ({ revision: await saveChange(projectId, change) }));
  useProject.setState((state) => applyChange(state, change));
  await saved;
}

export function remember(step: Step): void {
  useProject.setState(({ undo }) => ({ undo: [...undo, step].slice(-HISTORY), redo: [] }));
}

/** `label` completes "Undo …". A change that has to be checked may be given as a function; its refusal is shown. */
export function edit(label: string, change: Change | (() => Change), selected?: readonly number[]): void {
  void attempt(() => {
    const made = typeof change === 'function' ? change() : change;
    remember({ label, change: invertChange(useProject.getState(), made), selected });
    return commit(made).then(dismissStorageNotice);
  });
}

function moveInHistory(from: 'undo' | 'redo', to: 'undo' | 'redo'): Step | undefined {
  const state = useProject.getState();
  const step = state[from].at(-1);
  if (!step) return undefined;
  const back = { ...step, change: invertChange(state, step.change) };
  useProject.setState({ [from]: state[from].slice(0, -1), [to]: [...state[to], back] });
  commit(step.change).catch(notify);
  return step;
}

/** Returns the step that it took back. */
export function undo(): Step | undefined {
  return moveInHistory('undo', 'redo');
}

export function redo(): Step | undefined {
  return moveInHistory('redo', 'undo');
}

/** A lone picture by its file's name, and several by their count. */
export function picturesText(ids: readonly number[]): string {
  const lone = ids.length === 1 && useProject.getState().pictures.find(({ id }) => id === ids[0]);
  return lone ? baseName(lone.name) : counted(ids.length, 'picture');
}

export function label(ids: readonly number[], levelId: string | undefined, selected?: readonly number[]): void {
  const { project, pictures } = useProject.getState();
  const level = project.levels.find(({ id }) => id === levelId);
  const [what, chosen] = [picturesText(ids), new Set(ids)];
  const edits = new Map(
    pictures.filter(({ id }) => chosen.has(id)).map((each) => [each.id, labelByHand(each, levelId)]),
  );
  edit(level ? `labelling ${what} as ${level.label}` : `unlabelling ${what}`, { pictures: edits }, selected);
}

export function changeMetric(metric: Settings['metric']): void {
  commit(setMetric(metric)).catch(notify);
}

export function changeSettings(fields: Partial<Omit<Settings, 'metric'>>): void {
  commit({ project: ({ settings }) => ({ settings: { ...settings, ...fields } }) }).catch(notify);
}

/** Frees the storage of removed pictures, which undo can then no longer bring back. */
export async function purgeRemoved(): Promise<void> {
  const ids = new Set(useProject.getState().pictures.flatMap(({ id, removed }) => (removed ? [id] : [])));
  if (ids.size === 0) return;
  useProject.setState({ undo: [], redo: [] });
  await write(
    async (projectId) => ({ revision: await purgePictures(projectId, [...ids]) }),
    ({ pictures }) => ({ pictures: pictures.filter(({ id }) => !ids.has(id)) }),
  );
}
