/**
 * Keeps the open project and its stored form alike. Writes go in order, one at a time. When a write fails, or another
 * tab has written, the project is read again.
 */
import { createProject, listProjects, readProject } from '@/lib/studio';
import { notify } from './notices';
import { useProject, type ProjectState } from './project';
import { tellTabs } from './tabs';

/** Long enough that another tab's import does not cause a read for each of its batches. */
const REFRESH_DELAY = 400;

let queue: Promise<unknown> = Promise.resolve();
let stale = false;
let timer: ReturnType<typeof setTimeout> | undefined;

/** Runs `work` after the writes before it. */
export function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const result = queue.then(work);
  queue = result.catch(() => undefined);
  return result;
}

/** Reads the project again, and the list of projects. */
export function refresh(): Promise<void> {
  return inTurn(async () => {
    const { project, revision } = useProject.getState();
    const projects = await listProjects();
    useProject.setState({ projects });
    stale ||= projects.some((each) => each.id === project.id && each.revision !== revision);
    const stored = stale && (await readProject(project.id));
    // Edits made meanwhile are on show but not in what was read. Their writes come back here.
    if (!stored || useProject.getState().writing > 0) return;
    stale = false;
    // Taking back a step could take back what the other tab built on it.
    useProject.setState({ ...stored, undo: [], redo: [] });
  });
}

export function refreshSoon(): void {
  timer ??= setTimeout(() => {
    timer = undefined;
    refresh().catch(notify);
  }, REFRESH_DELAY);
}

/** Where storage is full, the studio opens with a project that is not stored until something is put into it. */
async function storeIfBlank(projectId: string): Promise<void> {
  const { project, revision } = useProject.getState();
  if (project.id !== projectId || revision > 0) return;
  await createProject(project.name, projectId);
  useProject.setState({ revision: 1 });
}

/** Writes to the open project. `work` gives the new revision, and `show` what to put on show once it is stored. */
export function write<T extends { revision: number }>(
  work: (projectId: string) => Promise<T>,
  show?: (state: ProjectState, written: T) => Partial<ProjectState>,
): Promise<T> {
  const projectId = useProject.getState().project.id;
  useProject.setState(({ writing }) => ({ writing: writing + 1 }));
  return inTurn(async () => {
    try {
      await storeIfBlank(projectId);
      const written = await work(projectId);
      tellTabs({ kind: 'written', projectId });
      const state = useProject.getState();
      if (state.project.id === projectId) {
        stale ||= written.revision !== state.revision + 1;
        useProject.setState({ ...show?.(state, written), revision: written.revision, unsaved: false });
      }
      return written;
    } catch (error) {
      stale = true;
      useProject.setState({ unsaved: true });
      throw error;
    } finally {
      useProject.setState(({ writing }) => ({ writing: writing - 1 }));
      if (stale) refreshSoon();
    }
  });
}
