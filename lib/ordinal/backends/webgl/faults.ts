import { DeviceFault } from '../../math/errors';

type Context = WebGLRenderingContext | WebGL2RenderingContext;

/** WebGL tells of an error once, but it may have spoilt every read that was under way. */
const faults = new WeakMap<Context, Error>();

export function contextLost(): DeviceFault {
  return new DeviceFault('lost', 'The WebGL context was lost');
}

export function selfTestFault(cause: string): DeviceFault {
  return new DeviceFault('self-test', `WebGL failed its self-test here (${cause})`);
}

export function checkNotLost(gl: Context): void {
  if (gl.isContextLost()) throw contextLost();
}

/** After a fault WebGL goes on, and gives zeros. So every read ends with this. */
export function checkContext(gl: Context): void {
  // WebGL keeps a flag for each kind of error. Running out of memory raises others too, and must not hide behind them.
  const errors = new Set<GLenum>();
  for (let error = gl.getError(); error !== gl.NO_ERROR && !errors.has(error); error = gl.getError()) errors.add(error);
  checkNotLost(gl);
  if (errors.has(gl.OUT_OF_MEMORY)) faults.set(gl, new DeviceFault('memory', 'The GPU ran out of memory'));
  if (errors.size > 0 && !faults.has(gl))
    faults.set(gl, new Error(`WebGL gave the error ${[...errors].join(' and ')}`));
  const fault = faults.get(gl);
  if (fault) throw fault;
}
