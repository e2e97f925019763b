/** The open project, as this tab shows it. */
import { create } from 'zustand';
import { blankProject, type Change, type ProjectPicture, type ProjectSummary, type StoredProject } from '@/lib/studio';

/** A step of the history: the change that takes it back, or that makes it again. */
export interface Step {
  /** It completes "Undo …". */
  label: string;
  change: Change;
  /** The gallery's selection that it acted on, which undo brings back. */
  selected?: readonly number[];
}

export interface ProjectState extends StoredProject {
  /** Until the first project is open, `project` is a blank that nothing shows. */
  status: 'opening' | 'open' | { failure: string };
  projects: ProjectSummary[];
  /** False where the browser refuses storage, and projects last only as long as the tab. */
  durable: boolean;
  /** How many writes have not reached storage yet. */
  writing: number;
  /** The last write failed. */
  unsaved: boolean;
  undo: readonly Step[];
  redo: readonly Step[];
}

export const useProject = create<ProjectState>(() => ({
  status: 'opening',
  ...blankProject('', ''),
  projects: [],
  durable: true,
  writing: 0,
  unsaved: false,
  undo: [],
  redo: [],
}));

const kept = new WeakMap<readonly ProjectPicture[], readonly ProjectPicture[]>();

/** The pictures that are not removed. The same state gives the same array, as a selector must. */
export function keptPictures({ pictures }: ProjectState = useProject.getState()): readonly ProjectPicture[] {
  const known = kept.get(pictures) ?? pictures.filter(({ removed }) => !removed);
  kept.set(pictures, known);
  return known;
}

export function usePictures(): readonly ProjectPicture[] {
  return useProject(keptPictures);
}

let visit = new AbortController();

/** Aborts when this tab leaves the project that is open now. */
export function projectSignal(): AbortSignal {
  return visit.signal;
}

useProject.subscribe((now, before) => {
  if (now.project.id === before.project.id) return;
  visit.abort();
  visit = new AbortController();
});

/** Calls `listener` each time that this tab has opened another project. */
export function onProjectOpened(listener: () => void): void {
  useProject.subscribe((now, before) => {
    if (now.project.id !== before.project.id) listener();
  });
}
