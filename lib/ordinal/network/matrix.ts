/** A matrix on the device, for the products that fit the head. */
import * as tf from '@tensorflow/tfjs-core';
import type { Kernels } from './kernels/kernels';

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
    const columns = this.tensor.shape[1];
    return tf.tidy(() => {
      const product = this.kernels.product(
        this.tensor,
        tf.tensor2d(vectors, [vectors.length / columns, columns]),
        false,
        true,
      );
      return this.kernels.read(tf.transpose(product));
    });
  }

  /** For each vector, the sum of the rows weighted by it. */
  combine(vectors: Float32Array): Float32Array {
    return tf.tidy(() =>
      this.kernels.read(
        this.kernels.product(tf.tensor2d(vectors, [vectors.length / this.rows, this.rows]), this.tensor),
      ),
    );
  }

  dispose(): void {
    this.tensor.dispose();
  }
}
