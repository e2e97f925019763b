/** Chooses and starts the back end. A worker has one, for life. */
import { startGpu } from '#host/device';
import { RungError, webglRefusal, withoutWebgl } from '../math/errors';
import type { Backend } from '../math/types';
import type { Kernels } from './kernels';
import { startWasm } from './wasm/kernels';

export interface Device {
  readonly name: 'webgl' | 'wasm';
  /** Why `auto` did not choose WebGL. */
  readonly note?: string;
  readonly kernels: Kernels;
  /** The kernels for small work with many read-backs: the CPU's, unless WebAssembly cannot start. */
  forSmallWork(): Promise<Kernels>;
}

export interface DeviceOptions {
  /** Which GPU to ask for, where there are two. */
  readonly powerPreference?: 'high-performance';
  /** What an earlier worker found against WebGL. `auto` then does not try it. */
  readonly againstWebgl?: string;
}

/** `folder` is the address of the WASM binaries. Only `auto` falls back. */
export async function startDevice(
  choice: Backend,
  folder: string,
  { powerPreference, againstWebgl }: DeviceOptions = {},
): Promise<Device> {
  let wasm: Promise<Kernels | undefined> | undefined;
  // Beside WebGL, WASM is a convenience, and its failure is no refusal.
  const cpuKernels = (): Promise<Kernels | undefined> => (wasm ??= startWasm(folder)).catch(() => undefined);
  let note: string | undefined;
  if (choice === 'webgl' && !startGpu) throw webglRefusal('Node has none');
  if (choice !== 'wasm' && startGpu) {
    const auto = choice === 'auto';
    const gpu = (auto && againstWebgl) || (await startGpu({ powerPreference, rival: auto ? cpuKernels : undefined }));
    if (typeof gpu !== 'string')
      return { name: 'webgl', kernels: gpu, forSmallWork: async () => (await cpuKernels()) ?? gpu };
    if (!auto) throw webglRefusal(gpu);
    note = withoutWebgl(gpu);
  }
  const kernels = await (wasm ?? startWasm(folder));
  if (!kernels)
    throw new RungError('backend', `Cannot start WebAssembly from ${folder}. Check the connection and try again.`);
  return { name: 'wasm', note, kernels, forSmallWork: async () => kernels };
}
