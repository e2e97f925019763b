/** TensorFlow.js's stock WebGL back end, which only a stock backbone needs. */
import '@tensorflow/tfjs-backend-webgl';
import type { MathBackendWebGL } from '@tensorflow/tfjs-backend-webgl';
import { backend, setBackend } from '@tensorflow/tfjs-core';
import { checkContext } from './faults';

export async function startStock(): Promise<() => void> {
  if (!(await setBackend('webgl'))) throw new Error('WebGL failed to start');
  const { gl } = (backend() as MathBackendWebGL).getGPGPUContext();
  return () => checkContext(gl);
}
