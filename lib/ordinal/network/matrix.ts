/** A matrix on the device, for the products that fit the head. */
import * as tf from '@tensorflow/tfjs-core';
import type { Kernels } from './kernels/kernels';
import { readOne } from './read';

/** Both operands and results are lists of vectors laid end to end, so many heads share one product. */
export class DeviceMatrix {
  private readonly tensor: tf.Tensor2D;

  constructor(
    private readonly kernels: Kernels,
    values: Float32Array,
    readonly rows: number,
  ) {
    this.tensor = tf.tensor2d(values, [rows, values.length / rows]);
  }

  /** The matrix times each vector: one number for each row. */
  times(vectors: Float32Array): Float32Array {
    const { kernels, tensor } = this;
    const shape: [number, number] = [vectors.length / tensor.shape[1], tensor.shape[1]];
    return readOne(kernels, () => tf.transpose(kernels.product(tensor, tf.tensor2d(vectors, shape), false, true)));
  }

  /** For each vector, the sum of the rows weighted by it. */
  combine(vectors: Float32Array): Float32Array {
    const { kernels, tensor, rows } = this;
    return readOne(kernels, () => kernels.product(tf.tensor2d(vectors, [vectors.length / rows, rows]), tensor));
  }

  dispose(): void {
    this.tensor.dispose();
  }
}
