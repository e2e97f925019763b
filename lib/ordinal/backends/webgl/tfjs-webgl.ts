/** TensorFlow.js's own WebGL back end, for the backbones that it runs. */
import '@tensorflow/tfjs-backend-webgl';
import type { MathBackendWebGL } from '@tensorflow/tfjs-backend-webgl';
import { backend, setBackend } from '@tensorflow/tfjs-core';
import { checkContext } from './faults';

export async function startTfjs(): Promise<() => void> {
  if (!(await setBackend('webgl'))) throw new Error('WebGL failed to start');
  const { gl } = (backend() as MathBackendWebGL).getGPGPUContext();
  return () => checkContext(gl);
}
