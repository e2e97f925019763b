/** The near side of every worker: calls to it, which end if it does. */
import { wrap, type Remote } from 'comlink';
import { startWorker } from '#host';
import { abortable } from '../hosts/abortable';
import type { WorkerHandle } from '../hosts/host';
import { refuse } from '../math/errors';
import './errors';

export class Bridge<Api> {
  private readonly worker: WorkerHandle;
  private readonly api: Remote<Api>;
  private readonly ending = new AbortController();
  private calls = 0;

  /** `name` is the worker's script, without its ending. */
  constructor(name: string) {
    this.worker = startWorker(name, (error) => this.close(error));
    this.api = wrap<Api>(this.worker.endpoint);
  }

  get closed(): boolean {
    return this.ending.signal.aborted;
  }

  async call<T>(work: (api: Remote<Api>) => Promise<T>): Promise<T> {
    this.ending.signal.throwIfAborted();
    this.worker.setBusy(++this.calls > 0);
    try {
      return await abortable(work(this.api), this.ending.signal);
    } catch (error) {
      // A worker's errors arrive as plain ones, so this one is from the sending, and the worker has seen nothing.
      if (!(error instanceof DOMException && error.name === 'DataCloneError')) throw error;
      refuse(`An argument cannot be sent to a worker: ${error.message} Give plain data.`);
    } finally {
      this.worker.setBusy(--this.calls > 0);
    }
  }

  /** Makes one call and ends the worker. An abort therefore stops the work at once. */
  async callOnce<T>(work: (api: Remote<Api>) => Promise<T>, signal?: AbortSignal): Promise<T> {
    try {
      return await abortable(this.call(work), signal);
    } finally {
      this.close();
    }
  }

  /** Ends the worker at once, and with it all its memory. Calls under way reject with `reason`. */
  close(reason?: unknown): void {
    this.worker.terminate();
    this.ending.abort(reason);
  }
}
