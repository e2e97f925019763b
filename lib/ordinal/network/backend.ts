/** Chooses and starts the back end. A worker has one, for life. */
import { RungError } from '../core/errors';
import type { Backend } from '../core/types';
import type { Kernels } from './kernels';
import { startWasm } from './wasm/kernels';
import { startWebgl } from './webgl/kernels';
import { rendererOf } from './webgl/renderer';

export interface Device {
  readonly name: 'webgl' | 'wasm';
  /** Why `auto` did not choose WebGL. */
  readonly note?: string;
  readonly kernels: Kernels;
  /** The kernels for small work with many read-backs: the processor's, unless WebAssembly cannot start. */
  forSmallWork(): Promise<Kernels>;
}

const SOFTWARE_RENDERER = /swiftshader|llvmpipe|softpipe|software|basic render/i;
/** Nothing is ever drawn to the canvas itself. */
const CONTEXT: WebGLContextAttributes = { alpha: false, antialias: false, depth: false };

/** The kernels on WebGL, or what stands against it. */
function tryWebgl(evenInSoftware: boolean): Kernels | string {
  const gl = typeof OffscreenCanvas === 'undefined' ? null : new OffscreenCanvas(1, 1).getContext('webgl2', CONTEXT);
  if (!gl) return 'this browser offers no WebGL 2';
  let outcome: Kernels | string;
  if (!gl.getExtension('EXT_color_buffer_float')) outcome = 'WebGL holds only 16-bit floats on this device';
  else if (!evenInSoftware && SOFTWARE_RENDERER.test(rendererOf(gl))) outcome = 'WebGL has no GPU behind it here';
  else outcome = startWebgl(gl) ?? 'WebGL failed to start';
  if (typeof outcome === 'string') gl.getExtension('WEBGL_lose_context')?.loseContext();
  return outcome;
}

/** `folder` is the address of the WASM binaries. Only `auto` falls back. */
export async function startDevice(choice: Backend, folder: string): Promise<Device> {
  let note: string | undefined;
  if (choice !== 'wasm') {
    const outcome = tryWebgl(choice === 'webgl');
    if (typeof outcome !== 'string') {
      let processor: Promise<Kernels | undefined> | undefined;
      const forSmallWork = async (): Promise<Kernels> => (await (processor ??= startWasm(folder))) ?? outcome;
      return { name: 'webgl', kernels: outcome, forSmallWork };
    }
    if (choice === 'webgl') throw new RungError('backend', `Cannot use WebGL: ${outcome}. Choose "auto" or "wasm".`);
    note = `Running on the processor (WASM), since ${outcome}.`;
  }
  const kernels = await startWasm(folder);
  if (!kernels)
    throw new RungError('backend', `Cannot start WebAssembly from ${folder}. Check the connection and try again.`);
  return { name: 'wasm', note, kernels, forSmallWork: async () => kernels };
}
