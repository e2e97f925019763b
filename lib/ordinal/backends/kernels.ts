/**
 * The fused operations that the networks are made of. Each back end has its own version of them.
 *
 * Maps are [pictures, height, width, channels], with a multiple of four channels, and padding is `same`. A `layer` is its
 * weights as one matrix: a column for each output channel, a row for each input or tap, and the bias last. One that
 * learns is three such planes: the weights, and Adam's two moments of them.
 */
import type { Tensor } from './tensors';

/** An activation, as the lowest and the highest value that it lets through. */
export type Activation = readonly [number, number];

/** The largest float32 stands for no limit, as not every GPU takes an infinite one. */
const UNLIMITED = 3.4e38;
export const LINEAR: Activation = [-UNLIMITED, UNLIMITED];
export const RELU: Activation = [0, UNLIMITED];
export const RELU6: Activation = [0, 6];

/** Where a map's channel means lie in a matrix with a row for each picture. */
export interface Columns {
  readonly matrix: Tensor;
  readonly offset: number;
}

/** A step of Adam. `rates` is one row: each filter's kernel moves by `size` times its rate, and its bias by `size`. */
export interface AdamStep {
  readonly size: number;
  readonly rates: Tensor;
}

/** The kernels that a face detector needs for near faces. */
export const DETECTOR_KERNELS = ['stem', 'depthwise', 'pointwise', 'maxPool'] as const;
/** The kernels that predicting and fitting a head need. */
export const FORWARD_KERNELS = [
  ...DETECTOR_KERNELS,
  'upsampleAdd',
  'globalAveragePool',
  'squaredDeviations',
  'pointwiseInputGradient',
] as const;
/** The kernels that only fine-tuning needs. */
export const TUNING_KERNELS = [
  'poolInputGradient',
  'depthwiseInputGradient',
  'pointwiseAdamStep',
  'depthwiseAdamStep',
] as const;

export type KernelName = (typeof FORWARD_KERNELS | typeof TUNING_KERNELS)[number];

export interface Kernels {
  /** How many pictures at once suit the device, where the caller is free to choose. */
  readonly batchSize: number;
  /** Whether a tensor of this shape is within the device's limits, its memory aside. */
  canHold(shape: readonly number[]): boolean;
  /** Throws unless the kernels give known values, in the form that so many pictures need. None is tested twice. */
  selfTest(names: readonly KernelName[], pictures: number): void;
  /** A tensor whose numbers are yet to be written. */
  allocate(shape: readonly number[]): Tensor;
  /** Zeros follow `values`, if they are too few for the shape. */
  upload(values: Float32Array, shape: readonly number[]): Tensor;
  /** As `upload`, from finite float16 patterns, laid end to end, where the device widens them faster than JavaScript. */
  uploadHalves?(parts: readonly Uint16Array[], shape: readonly number[]): Tensor;
  /** Has the device start on the work so far, so that it goes on while this thread does something else. */
  flush(): void;
  /**
   * A tensor's numbers as they are now, so it may be changed or disposed of before they arrive. It rejects if the device
   * has failed.
   */
  read(tensor: Tensor): Promise<Float32Array>;
  /** As `read`, but the thread waits for the device. It is for testing and timing the device. */
  readBlocking(tensor: Tensor): Float32Array;
  /** Readies TensorFlow.js's own operations on this device. The function that it gives throws if they have failed. */
  startTfjs(): Promise<() => void>;

  /** A convolution of RGB pictures with a window of `size` × `size`, at stride 2. */
  stem(pictures: Tensor, layer: Tensor, size: number, activation: Activation): Tensor;
  /** A 1×1 convolution. `residual` is added before the activation, to as many channels as it has. */
  pointwise(map: Tensor, layer: Tensor, activation: Activation, residual?: Tensor): Tensor;
  /** A 3×3 depthwise convolution. */
  depthwise(map: Tensor, layer: Tensor, stride: number, activation: Activation): Tensor;
  /** The largest of each 2×2 pixels, for a map with even sides. */
  maxPool(map: Tensor): Tensor;
  /** `map` plus `half` enlarged bilinearly to its size. */
  upsampleAdd(map: Tensor, half: Tensor): Tensor;
  globalAveragePool(map: Tensor, means: Columns): void;
  /** The square of each number's distance from its channel's mean. */
  squaredDeviations(map: Tensor, means: Columns): Tensor;

  /** The gradient of `pointwise` by its input, plus `residual`. */
  pointwiseInputGradient(outputGradient: Tensor, layer: Tensor, residual?: Tensor): Tensor;
  /** The gradient before the ReLU6 that gave `map`, from those by its means and by the 1×1 convolution above it. */
  poolInputGradient(map: Tensor, meansGradient: Columns, above?: { outputGradient: Tensor; layer: Tensor }): Tensor;
  /** The gradient of `depthwise` by its input `map`, carried on through the ReLU6 that gave the input. */
  depthwiseInputGradient(map: Tensor, outputGradient: Tensor, layer: Tensor, stride: number): Tensor;
  /** Each gives the layer after a step down its gradient. That may be the same tensor, changed in place. */
  pointwiseAdamStep(map: Tensor, outputGradient: Tensor, layer: Tensor, step: AdamStep): Tensor;
  depthwiseAdamStep(map: Tensor, outputGradient: Tensor, layer: Tensor, stride: number, step: AdamStep): Tensor;
}

export function sidesOf({ shape }: Tensor): { inputs: number; outputs: number } {
  return { inputs: shape[shape.length - 2] - 1, outputs: shape[shape.length - 1] };
}

/** The shape of a convolution's output. */
export function shapeAfter({ shape: [pictures, height, width] }: Tensor, channels: number, stride = 1): number[] {
  return [pictures, Math.ceil(height / stride), Math.ceil(width / stride), channels];
}
