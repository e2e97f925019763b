/** Chooses and starts the back end. A worker has one, for life. */
import * as tf from '@tensorflow/tfjs-core';
import { RungError } from '../core/errors';
import type { Backend } from '../core/types';
import type { Kernels } from './kernels/kernels';

export interface Device {
  readonly name: 'webgl' | 'wasm';
  /** Why `auto` did not choose WebGL. */
  readonly note?: string;
  readonly kernels: Kernels;
}

const SOFTWARE_RENDERER = /swiftshader|llvmpipe|softpipe|software|basic render/i;

/** What stands against WebGL here, if anything, and whether that rules it out. */
function probeWebgl(): { cause: string; usable: boolean } | undefined {
  const gl = typeof OffscreenCanvas === 'undefined' ? null : new OffscreenCanvas(1, 1).getContext('webgl2');
  if (!gl) return { cause: 'this browser offers no WebGL 2', usable: false };
  const float32 = gl.getExtension('EXT_color_buffer_float') !== null;
  const names = gl.getExtension('WEBGL_debug_renderer_info');
  const renderer = String(gl.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  if (!float32) return { cause: 'WebGL holds only 16-bit floats on this device', usable: false };
  return SOFTWARE_RENDERER.test(renderer) ? { cause: 'WebGL has no GPU behind it here', usable: true } : undefined;
}

/** `folder` is the address of the WASM binaries. Only `auto` falls back. */
export async function startDevice(choice: Backend, folder: string): Promise<Device> {
  let note: string | undefined;
  if (choice !== 'wasm') {
    const obstacle = probeWebgl();
    if (!obstacle || (obstacle.usable && choice === 'webgl')) {
      const kernels = await (await import('./kernels/webgl')).startWebgl();
      if (kernels) return { name: 'webgl', kernels };
    }
    const cause = obstacle?.cause ?? 'WebGL failed to start';
    if (choice === 'webgl') throw new RungError('backend', `Cannot use WebGL: ${cause}. Choose "auto" or "wasm".`);
    note = `Running on the processor (WASM), since ${cause}.`;
  }
  const kernels = await (await import('./kernels/wasm')).startWasm(folder);
  if (!kernels)
    throw new RungError('backend', `Cannot start WebAssembly from ${folder}. Check the connection and try again.`);
  return { name: 'wasm', note, kernels };
}

export function tensorCount(): number {
  return tf.memory().numTensors;
}
