import * as tf from '@tensorflow/tfjs-core';
import type { Kernels } from './kernels/kernels';

/**
 * The numbers of the tensors that `compute` gives, with all that it made freed. The reading is outside the `tidy`,
 * which would search each returned number in turn for a tensor.
 */
export function readAll(kernels: Kernels, compute: () => tf.Tensor[]): Float32Array[] {
  const tensors = tf.tidy(compute);
  try {
    return tensors.map(kernels.read);
  } finally {
    tf.dispose(tensors);
  }
}

export function readOne(kernels: Kernels, compute: () => tf.Tensor): Float32Array {
  return readAll(kernels, () => [compute()])[0];
}
