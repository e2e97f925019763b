/** The caller's side of long work in a worker: the helpers that it asks for, and the callbacks that it reports to. */
import { lendFiles, reportError } from '#host';
import { DeviceBridge } from './device';
import type { RequestWithoutFiles, RunHelpers } from './run';

export function helpersFor({ samples }: RequestWithoutFiles, files: readonly Blob[], ended: AbortSignal): RunHelpers {
  const bridges: DeviceBridge[] = [];
  return {
    async open(job) {
      ended.throwIfAborted();
      const helper = bridges.push(new DeviceBridge('wasm')) - 1;
      await bridges[helper].call((api) => api.startHelping(job));
      return helper;
    },
    features(helper, inputs) {
      const named = inputs.map((input) => (typeof input === 'number' ? samples[input].name : input));
      const lent = lendFiles(inputs.flatMap((input) => (typeof input === 'number' ? [files[input]] : [])));
      return bridges[helper].call((api) => api.features(named, lent));
    },
    close: async () => bridges.forEach((bridge) => bridge.close()),
  };
}

/** A caller's fault in a callback is theirs to see, and must not end the run. */
export function tell<T>(listener: ((value: T) => void) | undefined, value: T): void {
  try {
    listener?.(value);
  } catch (error) {
    reportError(error);
  }
}
