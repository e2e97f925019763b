/** Edits of the open project. They show at once, are saved behind, and can be taken back. */
import {
  applyChange,
  invertChange,
  keepingCosts,
  setLabel,
  purgePictures,
  saveChange,
  setMetric,
  type Change,
  type Settings,
} from '@/lib/studio';
import { attempt, notify } from './notices';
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
export function edit(label: string, change: Change | (() => Change)): void {
  void attempt(() => {
    const made = typeof change === 'function' ? change() : change;
    remember({ label, change: invertChange(useProject.getState(), made) });
    return commit(made);
  });
}

function moveInHistory(from: 'undo' | 'redo', to: 'undo' | 'redo'): void {
  const state = useProject.getState();
  const step = state[from].at(-1);
  if (!step) return;
  const back = { label: step.label, change: invertChange(state, step.change) };
  useProject.setState({ [from]: state[from].slice(0, -1), [to]: [...state[to], back] });
  commit(step.change).catch(notify);
}

export function undo(): void {
  moveInHistory('undo', 'redo');
}

export function redo(): void {
  moveInHistory('redo', 'undo');
}

export function label(ids: Iterable<number>, levelId: string | undefined): void {
  edit('labelling', setLabel(ids, levelId));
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
