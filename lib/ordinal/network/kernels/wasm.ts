/** The WASM back end: XNNPACK does the products, and plain loops over its heap do the rest without a copy. */
import * as tf from '@tensorflow/tfjs-core';
import { setThreadsCount, setWasmPaths, type BackendWasm } from '@tensorflow/tfjs-backend-wasm';
import { ADAM } from '../../core/adam';
import { paddingBefore } from '../../core/mobilenet';
import type { Kernels } from './kernels';

function backend(): BackendWasm {
  return tf.backend() as BackendWasm;
}

/** A view of a tensor's numbers. It dies when the heap grows, so allocate every output before taking any. */
function heap(tensor: tf.Tensor): Float32Array {
  return backend().typedArrayFromHeap(tensor) as Float32Array;
}

function allocate<T extends tf.Tensor>(shape: number[]): T {
  return tf.engine().makeTensorFromTensorInfo(backend().makeOutput(shape, 'float32')) as T;
}

/** Visits each pair of an input pixel and an output pixel that a kernel tap joins, by their offsets. */
function eachTap(
  input: tf.Tensor4D,
  output: tf.Tensor4D,
  stride: number,
  visit: (inputAt: number, outputAt: number, tapAt: number) => void,
): void {
  const [pictures, height, width, channels] = input.shape;
  const [top, left] = [paddingBefore(height, stride), paddingBefore(width, stride)];
  let outputAt = 0;
  for (let picture = 0; picture < pictures; picture++) {
    for (let row = 0; row < output.shape[1]; row++) {
      for (let column = 0; column < output.shape[2]; column++, outputAt += channels) {
        for (let tap = 0; tap < 9; tap++) {
          const y = row * stride - top + Math.floor(tap / 3);
          const x = column * stride - left + (tap % 3);
          if (y < 0 || y >= height || x < 0 || x >= width) continue;
          visit(((picture * height + y) * width + x) * channels, outputAt, tap * channels);
        }
      }
    }
  }
}

/** a[i…] += b[j…] · c[k…], for a count that is a multiple of four, as every block's is. */
function multiplyAdd(
  a: Float32Array,
  i: number,
  b: Float32Array,
  j: number,
  c: Float32Array,
  k: number,
  count: number,
): void {
  for (const end = i + count; i < end; i += 4, j += 4, k += 4) {
    a[i] += b[j] * c[k];
    a[i + 1] += b[j + 1] * c[k + 1];
    a[i + 2] += b[j + 2] * c[k + 2];
    a[i + 3] += b[j + 3] * c[k + 3];
  }
}

/** 1 where ReLU6 lets a gradient through, without a branch that the processor would guess wrong half the time. */
function open(value: number): number {
  return +(value > 0) & +(value < 6);
}

function spreadInputGradient(
  input: tf.Tensor4D,
  kernel: tf.Tensor4D,
  byOutput: tf.Tensor4D,
  stride: number,
): tf.Tensor4D {
  const result = allocate<tf.Tensor4D>(input.shape);
  const [out, taps, by] = [heap(result).fill(0), heap(kernel), heap(byOutput)];
  const channels = input.shape[3];
  eachTap(input, byOutput, stride, (inputAt, outputAt, tapAt) =>
    multiplyAdd(out, inputAt, by, outputAt, taps, tapAt, channels),
  );
  return result;
}

/** At stride 1 the gradient is the same convolution with its kernel turned round, which XNNPACK runs with SIMD. */
function turnedConvolution(kernel: tf.Tensor4D, byOutput: tf.Tensor4D): tf.Tensor4D {
  const turned = allocate<tf.Tensor4D>(kernel.shape);
  const channels = kernel.shape[2];
  for (let tap = 0; tap < 9; tap++)
    heap(turned).set(heap(kernel).subarray(tap * channels, (tap + 1) * channels), (8 - tap) * channels);
  return tf.depthwiseConv2d(byOutput, turned, 1, 'same');
}

const kernels: Kernels = {
  read: (tensor) => heap(tensor).slice(),

  // With a transpose flag, this back end leaves XNNPACK for a loop that is many times slower.
  product: (a, b, transposeA, transposeB) =>
    tf.tidy(() => tf.matMul<tf.Tensor2D>(transposeA ? tf.transpose(a) : a, transposeB ? tf.transpose(b) : b)),

  channelMeans(map) {
    const [pictures, height, width, channels] = map.shape;
    return tf.tidy(() => tf.reshape(tf.avgPool(map, [height, width], 1, 'valid'), [pictures, channels]));
  },

  columnSums(matrix) {
    const columns = matrix.shape[1];
    const result = allocate<tf.Tensor1D>([columns]);
    const [out, values] = [heap(result).fill(0), heap(matrix)];
    for (let at = 0; at < values.length; at += columns) for (let c = 0; c < columns; c++) out[c] += values[at + c];
    return result;
  },

  gate(map, byMap, byMeans) {
    const [, height, width, channels] = map.shape;
    const result = allocate<tf.Tensor4D>(map.shape);
    const [out, values, means] = [heap(result), heap(map), heap(byMeans)];
    const by = byMap ? heap(byMap) : out.fill(0);
    const share = 1 / (height * width);
    for (let at = 0; at < out.length; at += channels) {
      const meansAt = Math.floor(at / (height * width * channels)) * channels;
      for (let c = 0; c < channels; c++) out[at + c] = open(values[at + c]) * (by[at + c] + share * means[meansAt + c]);
    }
    return result;
  },

  depthwiseKernelGradient(input, byOutput, stride) {
    const channels = input.shape[3];
    const result = allocate<tf.Tensor4D>([3, 3, channels, 1]);
    const [out, values, by] = [heap(result).fill(0), heap(input), heap(byOutput)];
    eachTap(input, byOutput, stride, (inputAt, outputAt, tapAt) =>
      multiplyAdd(out, tapAt, values, inputAt, by, outputAt, channels),
    );
    return result;
  },

  depthwiseInputGradient: (input, kernel, byOutput, stride) =>
    tf.tidy(() => {
      const result =
        stride === 1 ? turnedConvolution(kernel, byOutput) : spreadInputGradient(input, kernel, byOutput, stride);
      const [out, values] = [heap(result), heap(input)];
      for (let i = 0; i < out.length; i++) out[i] *= open(values[i]);
      return result;
    }),

  // XNNPACK keeps a packed copy of each weight tensor, so a step makes new tensors and never writes into old ones.
  adam(state, gradient, rates, size) {
    const [weight, first, second] = [0, 1, 2].map(() => allocate(gradient.shape));
    const [w, m, v, g, rate] = [weight, first, second, gradient, rates].map(heap);
    const [w0, m0, v0] = [state.weight, state.first, state.second].map(heap);
    const { beta1, beta2, epsilon } = ADAM;
    for (let i = 0; i < w.length; i++) {
      m[i] = beta1 * m0[i] + (1 - beta1) * g[i];
      v[i] = beta2 * v0[i] + (1 - beta2) * g[i] * g[i];
      w[i] = w0[i] - (size * rate[i] * m[i]) / (Math.sqrt(v[i]) + epsilon);
    }
    return { weight, first, second };
  },
};

/** `folder` is the address of the back end's binaries. */
export async function startWasm(folder: string): Promise<Kernels | undefined> {
  if (!tf.findBackend('wasm')) {
    // Threads need headers that a static host does not send; off, a host that does send them behaves the same.
    tf.env().set('WASM_HAS_MULTITHREAD_SUPPORT', false);
    setThreadsCount(1);
    setWasmPaths(folder);
  }
  return (await tf.setBackend('wasm')) ? kernels : undefined;
}
