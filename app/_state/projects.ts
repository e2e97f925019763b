/** Opening the studio, and moving between projects. */
import { messageOf } from '@/lib/ordinal';
import {
  blankProject,
  clearCaches,
  createProject,
  deleteProject,
  duplicateProject,
  isDurable,
  listProjects,
  readProject,
} from '@/lib/studio';
import { purgeRemoved } from './edits';
import { dismissStorageNotice, notify } from './notices';
import { projectSignal, useProject } from './project';
import { followRun, useRun } from './run';
import { inTurn, refreshSoon } from './saving';
import { onTabMessage, tellTabs } from './tabs';

export const NEW_NAME = 'Untitled project';
const LAST_PROJECT = 'rung:last-project';

/** Each tab returns to its own project, and a new tab to the one last opened. Either store may be forbidden. */
function lastProjectIds(): (string | null)[] {
  const asked = new URLSearchParams(location.search).get('project');
  try {
    return [asked, sessionStorage.getItem(LAST_PROJECT), localStorage.getItem(LAST_PROJECT)];
  } catch {
    return [asked];
  }
}

function saveLastProject(id: string): void {
  if (location.search) history.replaceState(history.state, '', location.pathname + location.hash);
  try {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(LAST_PROJECT, id);
  } catch {
    // The most recently changed project opens instead.
  }
}

/** Opens the first of the given projects that exists, else the most recently changed, else a new one. */
export async function openProject(...preferredIds: (string | null)[]): Promise<void> {
  await inTurn(async () => {
    // Under a lock, or two tabs opening an empty studio would each make a project.
    const projects = await navigator.locks.request('rung-first-project', async () => {
      if ((await listProjects()).length === 0) await createProject(NEW_NAME).catch(() => undefined);
      return listProjects();
    });
    const id =
      preferredIds.find((preferred) => projects.some((project) => project.id === preferred)) ?? projects.at(0)?.id;
    const stored = id === undefined ? blankProject(NEW_NAME) : await readProject(id);
    if (!stored) throw new Error('That project has just been deleted in another tab. Choose another.');
    saveLastProject(stored.project.id);
    useProject.setState({ ...stored, projects, status: 'open', unsaved: false, undo: [], redo: [] });
  });
  holdProject().catch(notify);
}

/** Each tab holds a shared lock on its project. One that finds itself alone frees the pictures that nobody can bring back. */
async function holdProject(): Promise<void> {
  const [name, left] = [`rung-open-${useProject.getState().project.id}`, projectSignal()];
  const alone = await navigator.locks.request(name, { ifAvailable: true }, (lock) => lock !== null);
  if (left.aborted) return;
  void navigator.locks.request(name, { mode: 'shared' }, () =>
    left.aborted ? undefined : new Promise((release) => left.addEventListener('abort', release)),
  );
  if (alone) await purgeRemoved();
}

/** Opens a project that has just been made, and tells the other tabs of it. */
export async function openNewProject(made: Promise<string>): Promise<void> {
  const projectId = await made;
  tellTabs({ kind: 'written', projectId });
  await openProject(projectId);
}

export function startProject(): Promise<void> {
  return openNewProject(createProject(NEW_NAME));
}

export function copyProject(): Promise<void> {
  return openNewProject(inTurn(() => duplicateProject(useProject.getState().project.id)));
}

export async function discardProject(): Promise<void> {
  const projectId = useProject.getState().project.id;
  // Queued together, so that no refresh between them takes this for another tab's doing.
  await Promise.all([inTurn(() => deleteProject(projectId)), openProject(projectId)]);
  tellTabs({ kind: 'written', projectId });
  dismissStorageNotice();
  if (useProject.getState().durable) await clearCaches(projectId);
}

let started = false;

export async function openStudio(): Promise<void> {
  try {
    if (!isSecureContext) throw new Error('The studio needs a secure address. Open it over https, or on localhost.');
    if (started) return await openProject(...lastProjectIds());
    started = true;
    onTabMessage(({ kind, projectId }) => {
      if (kind === 'written') refreshSoon();
      else if (projectId === useProject.getState().project.id && useRun.getState().status === 'idle') void followRun();
    });
    useProject.subscribe(({ project, projects, revision }, before) => {
      if (revision === 0 || projects === before.projects || projects.some(({ id }) => id === project.id)) return;
      notify(`“${project.name}” was deleted in another tab.`);
      openProject().catch(notify);
    });
    useProject.setState({ durable: await isDurable() });
    await openProject(...lastProjectIds());
  } catch (error) {
    useProject.setState({ status: { failure: messageOf(error) } });
  }
}
