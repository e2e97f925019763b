/** Chooses and starts the back end. A worker has one, for life. */
import { RungError, webglRefusal } from '../math/errors';
import type { Backend } from '../math/types';
import type { Kernels } from './kernels';
import { isSlow, timerOn } from './self-test/speed';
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

export interface DeviceOptions {
  /** Which GPU to ask for, where there are two. */
  readonly powerPreference?: WebGLPowerPreference;
  /** What an earlier worker found against WebGL. `auto` then does not try it. */
  readonly againstWebgl?: string;
}

const SOFTWARE_RENDERER = /swiftshader|llvmpipe|softpipe|software|basic render/i;
/** A renderer with any other name is timed. WebKit calls every one "Apple GPU", and other browsers can hide it too. */
const HARDWARE_RENDERER = /nvidia|geforce|radeon|intel|adreno|mali|powervr|apple m\d/i;
/** Nothing is ever drawn to the canvas itself. */
const CONTEXT: WebGLContextAttributes = { alpha: false, antialias: false, depth: false };

type Processor = () => Promise<Kernels | undefined>;

/** The kernels on a context, or what stands against them. With a `rival`, software does not count. */
async function judgeWebgl(gl: WebGL2RenderingContext, rival?: Processor): Promise<Kernels | string> {
  if (!gl.getExtension('EXT_color_buffer_float')) return 'WebGL holds only 16-bit floats on this device';
  const renderer = rendererOf(gl);
  if (rival && SOFTWARE_RENDERER.test(renderer)) return 'WebGL has no GPU behind it here';
  const kernels = startWebgl(gl);
  if (!kernels) return 'WebGL failed to start';
  if (!rival || HARDWARE_RENDERER.test(renderer)) return kernels;
  const slow = await isSlow(timerOn(kernels), () => rival().then((processor) => processor && timerOn(processor)));
  return slow ? 'WebGL is as slow here as if it had no GPU behind it' : kernels;
}

async function tryWebgl(attributes: WebGLContextAttributes, rival?: Processor): Promise<Kernels | string> {
  const gl = typeof OffscreenCanvas === 'undefined' ? null : new OffscreenCanvas(1, 1).getContext('webgl2', attributes);
  if (!gl) return 'this browser offers no WebGL 2';
  const outcome = await judgeWebgl(gl, rival);
  if (typeof outcome === 'string') gl.getExtension('WEBGL_lose_context')?.loseContext();
  return outcome;
}

/** `folder` is the address of the WASM binaries. Only `auto` falls back. */
export async function startDevice(
  choice: Backend,
  folder: string,
  { powerPreference, againstWebgl }: DeviceOptions = {},
): Promise<Device> {
  let wasm: ReturnType<Processor> | undefined;
  // Beside WebGL, WASM is a convenience, and its failure is no refusal.
  const processor: Processor = () => (wasm ??= startWasm(folder)).catch(() => undefined);
  let note: string | undefined;
  if (choice !== 'wasm') {
    const auto = choice === 'auto';
    const outcome =
      (auto && againstWebgl) || (await tryWebgl({ ...CONTEXT, powerPreference }, auto ? processor : undefined));
    if (typeof outcome !== 'string')
      return { name: 'webgl', kernels: outcome, forSmallWork: async () => (await processor()) ?? outcome };
    if (!auto) throw webglRefusal(outcome);
    note = `The CPU does the work, since ${outcome}.`;
  }
  const kernels = await (wasm ?? startWasm(folder));
  if (!kernels)
    throw new RungError('backend', `Cannot start WebAssembly from ${folder}. Check the connection and try again.`);
  return { name: 'wasm', note, kernels, forSmallWork: async () => kernels };
}
