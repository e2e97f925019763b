import { DeviceFault } from '../../math/errors';

export function checkNotLost(gl: WebGLRenderingContext | WebGL2RenderingContext): void {
  if (gl.isContextLost()) throw new Error('The WebGL context was lost');
}

/** After a fault WebGL goes on, and gives zeros. So every read ends with this. */
export function checkContext(gl: WebGLRenderingContext | WebGL2RenderingContext): void {
  checkNotLost(gl);
  // WebGL keeps a flag for each kind of error. Running out of memory raises others too, and must not hide behind them.
  const errors = new Set<GLenum>();
  for (let error = gl.getError(); error !== gl.NO_ERROR && !errors.has(error); error = gl.getError()) errors.add(error);
  if (errors.has(gl.OUT_OF_MEMORY)) throw new DeviceFault('memory', 'The GPU ran out of memory');
  if (errors.size > 0) throw new Error(`WebGL gave the error ${[...errors].join(' and ')}`);
}
