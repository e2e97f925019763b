/** The caller's side of long work in a worker: the helpers that it asks for, and the callbacks that it reports to. */
import { proxy, type Remote } from 'comlink';
import { lendFiles, reportError } from '#host';
import type { Backend } from '../math/types';
import { callAlone, DeviceBridge } from './device';
import type { RequestWithoutFiles, RunHelpers, RunInputs } from './run';
import type { Api } from './worker';

/** As `callAlone`, for a run or an embedding. The helpers that it opens end with it. */
export async function callWithHelpers<T>(
  backend: Backend,
  request: RequestWithoutFiles,
  files: readonly Blob[],
  work: (api: Remote<Api>, inputs: RunInputs) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const bridges: DeviceBridge[] = [];
  const busy: number[] = [];
  const idle: number[] = [];
  const ending = new AbortController();
  const helpers: RunHelpers = {
    async open(job) {
      ending.signal.throwIfAborted();
      const helper = idle.pop() ?? bridges.push(new DeviceBridge('wasm')) - 1;
      busy.push(helper);
      await bridges[helper].call((api) => api.startHelping(job));
      return helper;
    },
    features(helper, inputs) {
      const named = inputs.map((input) => (typeof input === 'number' ? request.samples[input] : input));
      const lent = lendFiles(inputs.flatMap((input) => (typeof input === 'number' ? [files[input]] : [])));
      return bridges[helper].call((api) => api.features(named, lent));
    },
    async close(soonNeeded) {
      idle.push(...busy.splice(0));
      if (!soonNeeded) for (const helper of idle.splice(0)) bridges[helper].close();
    },
  };
  try {
    return await callAlone(backend, (api) => work(api, [request, lendFiles(files), proxy(helpers)]), signal);
  } finally {
    ending.abort();
    await helpers.close();
  }
}

/** A caller's fault in a callback is theirs to see, and must not end the run. */
export function tell<T>(listener: ((value: T) => void) | undefined, value: T): void {
  try {
    listener?.(value);
  } catch (error) {
    reportError(error);
  }
}
