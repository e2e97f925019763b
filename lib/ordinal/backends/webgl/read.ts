/** Reads back the texture that the framebuffer is aimed at. */
import { pause } from '../../hosts/pause';
import { checkContext, contextLost } from './faults';
import type { Layout } from './layout';

const FLOAT = 4;
const POLL_MS = 1;

/** Browsers hold a timer that another timer sets to 4 ms or more, so a message comes between the two. */
async function nextPoll(): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  await pause();
}

/** Settles when the GPU has done all that it was given so far. */
async function finished(gl: WebGL2RenderingContext): Promise<void> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  if (!fence) throw contextLost();
  gl.flush();
  // A lost context answers WAIT_FAILED, which ends the wait too.
  while (gl.clientWaitSync(fence, 0, 0) === gl.TIMEOUT_EXPIRED) await nextPoll();
  gl.deleteSync(fence);
}

function eachLayer(gl: WebGL2RenderingContext, { width, height, layers }: Layout, read: (at: number) => void): void {
  for (let layer = 0; layer < layers; layer++) {
    gl.readBuffer(gl.COLOR_ATTACHMENT0 + layer);
    read(4 * width * height * layer);
  }
}

/** The GPU copies the numbers to a buffer of this read's own, so the texture may be reused as soon as this returns. */
export async function readLater(gl: WebGL2RenderingContext, layout: Layout, size: number): Promise<Float32Array> {
  const { width, height, layers } = layout;
  const buffer = gl.createBuffer();
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
  gl.bufferData(gl.PIXEL_PACK_BUFFER, FLOAT * 4 * width * height * layers, gl.STREAM_READ);
  eachLayer(gl, layout, (at) => gl.readPixels(0, 0, width, height, gl.RGBA, gl.FLOAT, FLOAT * at));
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
  await finished(gl);
  const values = new Float32Array(size);
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
  gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, values);
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
  gl.deleteBuffer(buffer);
  checkContext(gl);
  return values;
}

export function readBlocking(gl: WebGL2RenderingContext, layout: Layout, size: number): Float32Array {
  const { width, height, layers } = layout;
  const values = new Float32Array(4 * width * height * layers);
  eachLayer(gl, layout, (at) => gl.readPixels(0, 0, width, height, gl.RGBA, gl.FLOAT, values, at));
  checkContext(gl);
  return values.subarray(0, size);
}
