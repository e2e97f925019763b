/** The operations that TensorFlow.js lacks or runs slowly. Each back end has its own version. */
import type { Tensor, Tensor1D, Tensor2D, Tensor4D } from '@tensorflow/tfjs-core';

export interface AdamState {
  readonly weight: Tensor;
  readonly first: Tensor;
  readonly second: Tensor;
}

export interface Kernels {
  /** A tensor's numbers. It throws if the device has failed since the last read. */
  read(tensor: Tensor): Float32Array;
  /** a · b, with either side transposed first. */
  product(a: Tensor2D, b: Tensor2D, transposeA?: boolean, transposeB?: boolean): Tensor2D;
  /** [pictures, height, width, channels] to [pictures, channels]. */
  channelMeans(map: Tensor4D): Tensor2D;
  columnSums(matrix: Tensor2D): Tensor1D;
  /** The gradient before the ReLU6 that gave `map`, from the gradients by the map and by its channel means. */
  gate(map: Tensor4D, byMap: Tensor4D | undefined, byMeans: Tensor2D): Tensor4D;
  /** The gradient of a 3×3 `same` depthwise convolution by its kernel. */
  depthwiseKernelGradient(input: Tensor4D, byOutput: Tensor4D, stride: number): Tensor4D;
  /** Its gradient by its input, carried on through the ReLU6 that gave the input. */
  depthwiseInputGradient(input: Tensor4D, kernel: Tensor4D, byOutput: Tensor4D, stride: number): Tensor4D;
  /** One step of Adam, of `size` times each number's own rate. */
  adam(state: AdamState, gradient: Tensor, rates: Tensor, size: number): AdamState;
}
