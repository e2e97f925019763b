/** The near side of the bridge: one worker, and calls to it that end if it does. */
import { wrap, type Remote } from 'comlink';
import { isFault, messageOf, RungError, webglRefusal } from '../math/errors';
import type { Backend } from '../math/types';
import { abortable } from './abortable';
import { assetUrl, startWorker } from '../hosts/browser/assets';
import './errors';
import type { Api } from './worker';

const TRIES = 3;

const bridges = new Map<Backend, Bridge>();
/** Once WebGL has failed a self-test, `auto` leaves it out for as long as the page lives. */
let againstWebgl: string | undefined;

export class Bridge {
  /** Settles when the back end runs. */
  readonly device: Promise<{ name: 'webgl' | 'wasm'; note?: string }>;
  private readonly worker = startWorker('worker');
  private readonly api: Remote<Api> = wrap<Api>(this.worker);
  private readonly ending = new AbortController();

  constructor(
    private readonly backend: Backend,
    powerPreference?: WebGLPowerPreference,
  ) {
    const life = `rung-worker-${Math.random()}`;
    this.worker.onerror = (event) => {
      const unreachable = `Cannot start ${assetUrl('sdk/worker.js')}. Check the connection, and the address given to configure({ assets }).`;
      this.close(event.message ? new Error(event.message) : new RungError('download', unreachable));
    };
    const folders = { sdk: assetUrl('sdk/'), models: assetUrl('models/') };
    this.device = this.watch(this.api.start(backend, folders, life, { powerPreference, againstWebgl }));
    this.device
      .then(() =>
        navigator.locks?.request(life, () => this.close(new Error('The worker stopped'))).catch(() => undefined),
      )
      .catch((error: unknown) => this.close(error));
  }

  get closed(): boolean {
    return this.ending.signal.aborted;
  }

  private watch<T>(work: Promise<T>): Promise<T> {
    return abortable(work, this.ending.signal);
  }

  async call<T>(work: (api: Remote<Api>) => Promise<T>): Promise<T> {
    await this.device;
    return this.callAtOnce(work);
  }

  /**
   * For the calls that can begin while the back end starts. An error that is no refusal leaves the device in doubt, so
   * it ends the worker.
   */
  callAtOnce<T>(work: (api: Remote<Api>) => Promise<T>): Promise<T> {
    return this.watch(work(this.api)).catch((error: unknown) => {
      // A worker's errors arrive as plain ones, so this one is from the sending, and the worker has seen nothing.
      if (error instanceof DOMException && error.name === 'DataCloneError') {
        throw new RungError('bad-input', `An argument cannot be sent to a worker: ${error.message} Give plain data.`);
      }
      if (!(error instanceof RungError)) this.close(error);
      throw error;
    });
  }

  /** Ends the worker at once, and with it all its memory. Calls under way reject with `reason`. */
  close(reason?: unknown): void {
    if (this.backend === 'auto' && againstWebgl === undefined && isFault(reason, 'self-test')) {
      againstWebgl = reason.message;
      // Models that are open on WebGL stay there, on kernels that have passed. New ones get a new worker.
      bridges.delete('auto');
    }
    this.worker.terminate();
    this.ending.abort(reason);
  }
}

/**
 * Tries again when the worker or its device fails, as on a lost WebGL context. Under `auto` the last try is on WASM.
 * `attempt` is told of the faults so far. An abort rejects at once, and does not wait for the attempt.
 */
export async function recovering<T>(
  backend: Backend,
  attempt: (backend: Backend, faults: readonly unknown[]) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const faults: unknown[] = [];
  while (faults.length < TRIES) {
    signal?.throwIfAborted();
    try {
      const lastResort = backend === 'auto' && againstWebgl === undefined && faults.length === TRIES - 1;
      return await abortable(attempt(lastResort ? 'wasm' : backend, faults), signal);
    } catch (error) {
      signal?.throwIfAborted();
      if (error instanceof RungError) throw error;
      if (backend === 'webgl' && isFault(error, 'self-test')) throw webglRefusal(error.message);
      faults.push(error);
    }
  }
  const cause = faults.at(-1);
  throw new RungError(
    'backend',
    `The ${backend} back end kept failing: ${messageOf(cause)}. Reload the page and try again.`,
    { cause },
  );
}

export function checkBackend(backend: Backend): void {
  if (!['auto', 'webgl', 'wasm'].includes(backend)) {
    throw new RungError('bad-input', `"${backend}" is no back end. Choose auto, webgl or wasm.`);
  }
}

/** The worker that the models on a back end share. */
export function sharedBridge(backend: Backend): Bridge {
  checkBackend(backend);
  const known = bridges.get(backend);
  const bridge = known && !known.closed ? known : new Bridge(backend);
  bridges.set(backend, bridge);
  return bridge;
}

export function callShared<T>(
  backend: Backend,
  work: (api: Remote<Api>) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  return recovering(backend, (each) => sharedBridge(each).call(work), signal);
}

/**
 * Gives long work a worker to itself, on the faster GPU where there are two. Predictions go on beside it, and an abort
 * stops it and frees all its memory.
 */
export async function callAlone<T>(
  backend: Backend,
  work: (api: Remote<Api>) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const bridge = new Bridge(backend, 'high-performance');
  try {
    return await abortable(bridge.call(work), signal);
  } finally {
    bridge.close();
  }
}
