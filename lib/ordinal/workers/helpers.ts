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
  const ending = new AbortController();
  const helpers: RunHelpers = {
    async open(job) {
      ending.signal.throwIfAborted();
      const helper = bridges.push(new DeviceBridge('wasm')) - 1;
      await bridges[helper].call((api) => api.startHelping(job));
      return helper;
    },
    features(helper, inputs) {
      const named = inputs.map((input) => (typeof input === 'number' ? request.samples[input].name : input));
      const lent = lendFiles(inputs.flatMap((input) => (typeof input === 'number' ? [files[input]] : [])));
      return bridges[helper].call((api) => api.features(named, lent));
    },
    close: async () => bridges.forEach((bridge) => bridge.close()),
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
