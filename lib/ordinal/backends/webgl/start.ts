/** Starts WebGL, unless something stands against it. */
import type { GpuOptions } from '../../hosts/host';
import type { Kernels } from '../kernels';
import { isSlow, timerOn } from '../self-test/speed';
import { startWebgl } from './kernels';
import { rendererOf } from './renderer';

const SOFTWARE_RENDERER = /swiftshader|llvmpipe|softpipe|software|basic render/i;
/** A renderer with any other name is timed. WebKit calls every one "Apple GPU", and other browsers can hide it too. */
const HARDWARE_RENDERER = /nvidia|geforce|radeon|intel|adreno|mali|powervr|apple m\d/i;
/** Nothing is ever drawn to the canvas itself. */
const CONTEXT: WebGLContextAttributes = { alpha: false, antialias: false, depth: false };

async function kernelsOrCause(gl: WebGL2RenderingContext, rival: GpuOptions['rival']): Promise<Kernels | string> {
  if (!gl.getExtension('EXT_color_buffer_float')) return 'WebGL holds only 16-bit floats on this device';
  const renderer = rendererOf(gl);
  if (rival && SOFTWARE_RENDERER.test(renderer)) return 'no graphics card was found';
  const kernels = startWebgl(gl);
  if (!kernels) return 'WebGL failed to start';
  if (!rival || HARDWARE_RENDERER.test(renderer)) return kernels;
  const slow = await isSlow(timerOn(kernels), () => rival().then((cpu) => cpu && timerOn(cpu)));
  return slow ? 'WebGL is as slow as if it had no GPU' : kernels;
}

export async function startGpu({ powerPreference, rival }: GpuOptions): Promise<Kernels | string> {
  const canvas = typeof OffscreenCanvas === 'undefined' ? undefined : new OffscreenCanvas(1, 1);
  const gl = canvas?.getContext('webgl2', { ...CONTEXT, powerPreference });
  if (!gl) return 'this browser offers no WebGL 2';
  const found = await kernelsOrCause(gl, rival);
  if (typeof found === 'string') gl.getExtension('WEBGL_lose_context')?.loseContext();
  return found;
}
