/** Workers that run networks: each on one back end for life, and replaced when it fails. */
import type { Remote } from 'comlink';
import { assetUrl } from '#host';
import { abortable } from '../hosts/abortable';
import { isFault, messageOf, refuse, RungError, webglRefusal, withoutWebgl } from '../math/errors';
import type { Backend } from '../math/types';
import { Bridge } from './bridge';
import type { Api } from './worker';

const TRIES = 3;

const shared = new Map<Backend, DeviceBridge>();
/** Once WebGL has failed a self-test, `auto` leaves it out for as long as the page lives. */
let againstWebgl: string | undefined;

export class DeviceBridge extends Bridge<Api> {
  /** Settles when the back end runs. Calls need not wait for it. */
  readonly device: Promise<{ name: 'webgl' | 'wasm'; note?: string }>;

  constructor(
    private readonly backend: Backend,
    powerPreference?: 'high-performance',
  ) {
    super('worker');
    const folders = { sdk: assetUrl('sdk/'), models: assetUrl('models/') };
    this.device = this.call((api) => api.start(backend, folders, { powerPreference, againstWebgl }));
    this.device.catch((error: unknown) => this.close(error));
  }

  /** An error that is no refusal leaves the device in doubt, so it ends the worker. */
  override call<T>(work: (api: Remote<Api>) => Promise<T>): Promise<T> {
    return super.call(work).catch((error: unknown) => {
      if (!(error instanceof RungError)) this.close(error);
      throw error;
    });
  }

  override close(reason?: unknown): void {
    if (this.backend === 'auto' && againstWebgl === undefined && isFault(reason, 'self-test')) {
      againstWebgl = reason.message;
      // Models that are open on WebGL stay there, on kernels that have passed. New ones get a new worker.
      shared.delete('auto');
    }
    super.close(reason);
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
  throw new RungError('backend', `The ${backend} back end kept failing: ${messageOf(cause)}. Start again.`, { cause });
}

/** How many of the earlier tries may have run out of memory. ANGLE reports that as a lost context. */
export function countMemoryFaults(faults: readonly unknown[]): number {
  return faults.filter((fault) => isFault(fault, 'memory') || isFault(fault, 'lost')).length;
}

/** Only the last try under `auto` is on another back end than the one that was chosen. */
export function lastResortNote(choice: Backend, backend: Backend, faults: readonly unknown[]): string | undefined {
  if (backend === choice) return undefined;
  return withoutWebgl(`WebGL kept failing (${messageOf(faults.at(-1))})`);
}

export function checkBackend(backend: Backend): void {
  if (!['auto', 'webgl', 'wasm'].includes(backend)) refuse(`"${backend}" is no back end. Choose auto, webgl or wasm.`);
}

/** The worker that the models on a back end share. */
export function sharedBridge(backend: Backend): DeviceBridge {
  checkBackend(backend);
  const known = shared.get(backend);
  const bridge = known && !known.closed ? known : new DeviceBridge(backend);
  shared.set(backend, bridge);
  return bridge;
}

export function callShared<T>(
  backend: Backend,
  work: (api: Remote<Api>) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  return recovering(backend, (each) => sharedBridge(each).call(work), signal);
}

/** Gives long work a worker to itself, on the faster GPU where there are two. Predictions go on beside it. */
export function callAlone<T>(
  backend: Backend,
  work: (api: Remote<Api>) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  return new DeviceBridge(backend, 'high-performance').callOnce(work, signal);
}
