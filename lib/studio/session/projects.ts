/** Opening the studio, moving between projects, and keeping up with the other tabs. */
import { messageOf, refuse } from '../../ordinal/basics';
import { clearCaches } from '../embeddings';
import { blankProject } from '../project/changes';
import { isDurable } from '../store/database';
import { createProject, deleteProject, duplicateProject, listProjects } from '../store/projects';
import type { Runner } from './runner';
import { NEW_NAME, type Session } from './session';

const LAST_PROJECT = 'rung:last-project';
/** Long enough that another tab's import does not cause a read for each of its batches. */
const REFRESH_DELAY = 400;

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

export class Projects {
  private channel?: BroadcastChannel;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly session: Session,
    private readonly runner: Runner,
  ) {}

  async start(): Promise<void> {
    try {
      if (!isSecureContext) refuse('The studio needs a secure address. Open it over https, or on localhost.');
      if (!this.channel) this.connect();
      this.session.state.setState({ durable: await isDurable() });
      await this.open(...lastProjectIds());
    } catch (error) {
      this.session.state.setState({ status: { failure: messageOf(error) } });
    }
  }

  /** A message is the id of a project whose run has started, or null after any write. */
  private connect(): void {
    const { session, runner } = this;
    const channel = (this.channel = new BroadcastChannel('rung-studio'));
    session.onWritten = () => channel.postMessage(null);
    runner.onStarted = (projectId) => channel.postMessage(projectId);
    channel.onmessage = ({ data }: MessageEvent<unknown>) => {
      if (data === session.contents.project.id && runner.state.getState().status === 'idle') void runner.follow();
      this.timer ??= setTimeout(() => void session.attempt(() => this.catchUp()), REFRESH_DELAY);
    };
  }

  private async catchUp(): Promise<void> {
    this.timer = undefined;
    await this.session.refresh();
    const { project, projects } = this.session.state.getState();
    if (!this.session.isStored || projects.some(({ id }) => id === project.id)) return;
    this.session.notify(`“${project.name}” was deleted in another tab.`);
    await this.open();
  }

  /** Opens the first of the given projects that exists, else the most recently changed, else a new one. */
  async open(...preferredIds: (string | null)[]): Promise<void> {
    // Under a lock, or two tabs opening an empty studio would each make a project. On full storage it stays unstored.
    await navigator.locks.request('rung-first-project', async () => {
      if ((await listProjects()).length === 0) await createProject(blankProject(NEW_NAME)).catch(() => undefined);
    });
    await this.session.open(...preferredIds);
    saveLastProject(this.session.contents.project.id);
    this.hold().catch(this.session.notify);
  }

  /** Each tab holds a shared lock on its project. One that finds itself alone frees what nobody can bring back. */
  private async hold(): Promise<void> {
    const { contents, signal } = this.session;
    const name = `rung-open-${contents.project.id}`;
    const alone = await navigator.locks.request(name, { ifAvailable: true }, (lock) => lock !== null);
    if (signal.aborted) return;
    void navigator.locks.request(name, { mode: 'shared' }, () =>
      signal.aborted ? undefined : new Promise((release) => signal.addEventListener('abort', release)),
    );
    if (alone) await this.session.purge();
  }

  /** Opens a project that has just been made, and tells the other tabs of it. */
  async openNew(projectId: string): Promise<void> {
    this.session.onWritten?.();
    await this.open(projectId);
  }

  async create(): Promise<void> {
    await this.openNew(await createProject(blankProject(NEW_NAME)));
  }

  async duplicate(): Promise<void> {
    await this.openNew(await this.session.inTurn(() => duplicateProject(this.session.contents)));
  }

  async delete(): Promise<void> {
    const { session } = this;
    const { id } = session.contents.project;
    await session.inTurn(() => deleteProject(id));
    await this.open();
    session.onWritten?.();
    session.dismissStorageNotice();
    if (session.state.getState().durable) await clearCaches(id);
  }
}
