/** TensorFlow.js's stock WebGL back end, which only a stock MobileNet needs. */
import '@tensorflow/tfjs-backend-webgl';
import type { MathBackendWebGL } from '@tensorflow/tfjs-backend-webgl';
import { backend, setBackend } from '@tensorflow/tfjs-core';
import type { Kernels } from '../kernels';
import { checkContext } from './faults';

export async function startStock(): Promise<Kernels['read']> {
  if (!(await setBackend('webgl'))) throw new Error('WebGL failed to start');
  const { gl } = (backend() as MathBackendWebGL).getGPGPUContext();
  return (tensor) => {
    const values = tensor.dataSync<'float32'>();
    checkContext(gl);
    return values;
  };
}
