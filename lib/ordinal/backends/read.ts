import type { Kernels } from './kernels';
import { dispose, tidy, type Tensor } from './tensors';

/** Sets the device to work. The function that it returns waits for the numbers, and frees the tensors. */
export function begin(kernels: Pick<Kernels, 'read' | 'flush'>, compute: () => Tensor[]): () => Float32Array[] {
  const tensors = tidy(compute);
  kernels.flush();
  return () => {
    try {
      return tensors.map(kernels.read);
    } finally {
      dispose(tensors);
    }
  };
}

/** The numbers of the tensor that `compute` gives, with all that it made freed. */
export function readOne(kernels: Pick<Kernels, 'read' | 'flush'>, compute: () => Tensor): Float32Array {
  return begin(kernels, () => [compute()])()[0];
}
