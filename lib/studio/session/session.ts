/**
 * One tab's open project. An edit shows at once and is stored in the background, one at a time. What is shown is always
 * what is stored, with the edits that still wait worked out on top of it.
 */
import { createStore } from 'zustand/vanilla';
import { messageOf, refuse, RungError } from '../../ordinal/basics';
import { applyChange, blankProject, invertChange, type Change, type Edit } from '../project/changes';
import { modelFilesInUse } from '../project/model-files';
import type { Contents } from '../project/records';
import {
  listProjects,
  purgeProject,
  readProject,
  updateProject,
  type Attachments,
  type ProjectSummary,
  type StoredProject,
} from '../store/projects';

export const NEW_NAME = 'Untitled project';
const HISTORY = 100;

/** A step of the history: the change that takes it back, or that makes it again. */
export interface UndoStep {
  /** It completes "Undo …". */
  label: string;
  change: Change;
  /** What it acted on, which a view shows again after an undo. */
  about?: readonly number[];
}

export interface SessionState extends Contents {
  /** Until the first project is open, `project` is a blank that nothing shows. */
  status: 'opening' | 'open' | { failure: string };
  projects: ProjectSummary[];
  /** False where the browser refuses storage, and projects last only as long as the tab. */
  durable: boolean;
  /** How many writes have not reached storage yet. */
  writing: number;
  /** The last write failed. */
  unsaved: boolean;
  undo: readonly UndoStep[];
  redo: readonly UndoStep[];
  /** What went wrong outside any one view. With `storage`, a backup is worth offering. */
  notice?: { message: string; storage: boolean };
}

/** An edit's result on some contents. It is worked out again only on others. */
class PendingEdit {
  private last?: { before: Contents; change: Change; after: Contents };

  constructor(private readonly edit: Edit) {}

  on(before: Contents): Contents {
    if (this.last?.before === before) return this.last.after;
    const change = this.edit(before);
    this.last = { before, change, after: applyChange(before, change) };
    return this.last.after;
  }

  inverse(): Change {
    return this.last ? invertChange(this.last.before, this.last.change) : {};
  }
}

export class Session {
  readonly state = createStore<SessionState>(() => ({
    ...blankProject('', ''),
    status: 'opening',
    projects: [],
    durable: true,
    writing: 0,
    unsaved: false,
    undo: [],
    redo: [],
  }));
  /** Told of each write, so that other tabs can be. */
  onWritten?: () => void;
  private stored: StoredProject = { contents: blankProject('', ''), revision: 0 };
  private shown: Contents = this.stored.contents;
  private readonly pending = new Set<PendingEdit>();
  private queue: Promise<unknown> = Promise.resolve();
  /** How often this tab has met another's writes. */
  private foreignWrites = 0;
  private visit = new AbortController();

  /** As it is shown. */
  get contents(): Contents {
    return this.shown;
  }

  /** Aborts when this tab leaves the project that is open now. */
  get signal(): AbortSignal {
    return this.visit.signal;
  }

  get isStored(): boolean {
    return this.stored.revision > 0;
  }

  /** Calls `listener` each time that this tab has opened another project. */
  onOpened(listener: () => void): void {
    this.state.subscribe((now, before) => now.project.id !== before.project.id && listener());
  }

  readonly notify = (error: unknown): void => {
    const storage = error instanceof RungError && error.code === 'storage';
    this.state.setState({ notice: { message: messageOf(error), storage } });
  };

  /** Runs a user's action, and shows its failure as a notice. */
  readonly attempt = async (action: () => unknown): Promise<void> => {
    try {
      await action();
    } catch (error) {
      this.notify(error);
    }
  };

  /** For when there is room again. */
  dismissStorageNotice(): void {
    if (this.state.getState().notice?.storage) this.state.setState({ notice: undefined });
  }

  /** Runs `work` after the writes before it. */
  inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.queue.then(work);
    this.queue = result.catch(() => undefined);
    return result;
  }

  private show(more?: Partial<SessionState>): void {
    this.shown = [...this.pending].reduce((contents, edit) => {
      try {
        return edit.on(contents);
      } catch {
        // Its write is refused too, and says why.
        return contents;
      }
    }, this.stored.contents);
    this.state.setState({ ...this.shown, ...more });
  }

  /** Taking back a step could take back what the other tab built on it. */
  private meetForeignWrite(): void {
    this.foreignWrites++;
    this.state.setState({ undo: [], redo: [] });
  }

  /** Opens the first of the given projects that exists, else the most recently changed, else a blank one. */
  open(...preferredIds: (string | null)[]): Promise<void> {
    return this.inTurn(async () => {
      const projects = await listProjects();
      const id = preferredIds.find((preferred) => projects.some((each) => each.id === preferred)) ?? projects.at(0)?.id;
      const stored = id === undefined ? { contents: blankProject(NEW_NAME), revision: 0 } : await readProject(id);
      if (!stored) refuse('That project has just been deleted in another tab. Choose another.');
      if (id !== this.stored.contents.project.id) {
        this.visit.abort();
        this.visit = new AbortController();
        this.pending.clear();
      }
      this.stored = stored;
      this.show({ projects, status: 'open', unsaved: false, undo: [], redo: [] });
    });
  }

  /** Reads the list of projects again, and the project if another tab has written to it. */
  refresh(): Promise<void> {
    return this.inTurn(async () => {
      const { contents, revision } = this.stored;
      const projects = await listProjects();
      const isBehind = projects.some((each) => each.id === contents.project.id && each.revision !== revision);
      const stored = isBehind ? await readProject(contents.project.id) : undefined;
      if (stored) this.meetForeignWrite();
      this.stored = stored ?? this.stored;
      this.show({ projects });
    });
  }

  private save(edit: PendingEdit, attachments?: Attachments): Promise<void> {
    const asked = this.stored;
    const { signal } = this;
    this.state.setState(({ writing }) => ({ writing: writing + 1 }));
    return this.inTurn(async () => {
      const known = signal.aborted ? asked : this.stored;
      const update = (contents: Contents): Contents => {
        if (contents !== known.contents && !signal.aborted) this.meetForeignWrite();
        return edit.on(contents);
      };
      let unsaved = false;
      try {
        const stored = await updateProject(known, update, attachments);
        if (!signal.aborted) this.stored = stored;
        this.onWritten?.();
      } catch (error) {
        unsaved = error instanceof RungError && error.code === 'storage';
        throw error;
      } finally {
        this.pending.delete(edit);
        this.show({ unsaved, writing: this.state.getState().writing - 1 });
      }
    });
  }

  /** Makes an edit that shows only once it is stored, outside the history. It gives the change that undoes it. */
  async write(edit: Edit, attachments?: Attachments): Promise<Change> {
    const pending = new PendingEdit(edit);
    await this.save(pending, attachments);
    return pending.inverse();
  }

  /** Shows the edit and stores it. A refusal or a failure becomes a notice. It gives whether the edit could be made. */
  private commit(pending: PendingEdit): boolean {
    void this.attempt(async () => {
      pending.on(this.shown);
      this.pending.add(pending);
      this.show();
      await this.save(pending);
      this.dismissStorageNotice();
    });
    return this.pending.has(pending);
  }

  /** Makes an edit outside the history. */
  set(edit: Edit): void {
    this.commit(new PendingEdit(edit));
  }

  remember(step: UndoStep): UndoStep {
    this.state.setState(({ undo }) => ({ undo: [...undo, step].slice(-HISTORY), redo: [] }));
    return step;
  }

  /** Makes an edit that can be undone. `label` completes "Undo …". It gives the step, or shows why there is none. */
  edit(label: string, edit: Edit, about?: readonly number[]): UndoStep | undefined {
    const pending = new PendingEdit(edit);
    return this.commit(pending) ? this.remember({ label, change: pending.inverse(), about }) : undefined;
  }

  /** Takes the last step back, or makes it again, and gives it. */
  move(from: 'undo' | 'redo'): UndoStep | undefined {
    const to = from === 'undo' ? 'redo' : 'undo';
    const state = this.state.getState();
    const step = state[from].at(-1);
    if (!step) return undefined;
    const back = { ...step, change: invertChange(this.shown, step.change) };
    const { foreignWrites } = this;
    this.state.setState({ [from]: state[from].slice(0, -1), [to]: [...state[to], back] });
    this.set(() =>
      foreignWrites === this.foreignWrites
        ? step.change
        : refuse('Another tab has changed this project, so that step stays.'),
    );
    return step;
  }

  /** Frees the storage of removed pictures and unused model files, which undo can then no longer bring back. */
  async purge(): Promise<void> {
    const { project, items } = this.shown;
    if (!items.some(({ removed }) => removed) && project.modelFiles.length <= modelFilesInUse(project).length) return;
    this.state.setState({ undo: [], redo: [] });
    await this.inTurn(() => purgeProject(project.id));
    this.onWritten?.();
    await this.refresh();
  }
}
