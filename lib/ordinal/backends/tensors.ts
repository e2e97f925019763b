/**
 * TensorFlow.js's engine, which tracks tensors and frees them by scope. It is taken from its own modules, since the
 * package's index brings in every stock operation, and those are a third of the wait for a first reading.
 */
import '@tensorflow/tfjs-core/dist/flags';
import type { KernelBackend } from '@tensorflow/tfjs-core/dist/backends/backend';
import { ENGINE } from '@tensorflow/tfjs-core/dist/engine';
import type { Tensor } from '@tensorflow/tfjs-core/dist/tensor';

export { KernelBackend } from '@tensorflow/tfjs-core/dist/backends/backend';
export { dispose, keep, tidy } from '@tensorflow/tfjs-core/dist/globals';
export type { Tensor, Tensor2D, Tensor3D, Tensor4D } from '@tensorflow/tfjs-core/dist/tensor';

/** A tensor for numbers that `backend` holds under `dataId`. The back end is told when the tensor is disposed of. */
export function tensorOf<T extends Tensor>(backend: KernelBackend, dataId: object, shape: number[]): T {
  return ENGINE.makeTensorFromTensorInfo({ dataId, shape, dtype: 'float32' }, backend) as T;
}

export function tensorCount(): number {
  return ENGINE.state.numTensors;
}
