/** MobileNetV2 from its input to the depthwise map of each block. */
import * as tf from '@tensorflow/tfjs-core';
import { BLOCKS, FEATURE_LAYERS, type Size, type Weights } from '../core/mobilenet';
import type { Kernels } from './kernels/kernels';
import { readAll, readOne } from './read';

/** Pictures of one size, each as RGB in [−1, 1], row by row. */
export interface Batch extends Size {
  readonly values: Float32Array;
}

export interface BlockMaps {
  readonly input: tf.Tensor4D;
  readonly expanded: tf.Tensor4D;
  readonly hidden: tf.Tensor4D;
}

export function asMatrix(map: tf.Tensor4D): tf.Tensor2D {
  return tf.reshape(map, [-1, map.shape[3]]);
}

/** Rows of pixels back into a map with the pictures and sides of `like`. */
export function asMap(matrix: tf.Tensor, like: tf.Tensor4D): tf.Tensor4D {
  return tf.reshape(matrix, [like.shape[0], like.shape[1], like.shape[2], -1]);
}

export class MobileNet {
  /** By weight name. Fine-tuning replaces those of the later blocks. */
  readonly tensors = new Map<string, tf.Tensor>();

  constructor(
    readonly kernels: Kernels,
    weights: Weights,
  ) {
    for (const { name, shape } of FEATURE_LAYERS) {
      const kernelShape = shape.length === 3 ? [...shape, 1] : [...shape];
      this.tensors.set(`${name}.kernel`, tf.tensor(weights[`${name}.kernel`].values, kernelShape));
      this.tensors.set(`${name}.bias`, tf.tensor1d(weights[`${name}.bias`].values));
    }
  }

  tensor<T extends tf.Tensor>(name: string): T {
    return this.tensors.get(name) as T;
  }

  /** A 1×1 convolution is a product of matrices, and runs faster as one. */
  private pointwise(x: tf.Tensor4D, layer: string, activation: 'relu6' | 'linear'): tf.Tensor4D {
    const [b, bias] = [this.tensor(`${layer}.kernel`), this.tensor(`${layer}.bias`)];
    return asMap(tf.fused.matMul({ a: asMatrix(x), b, bias, activation }), x);
  }

  private window(x: tf.Tensor4D, layer: string, strides: number): tf.Tensor4D {
    const convolve = layer === 'stem' ? tf.fused.conv2d : tf.fused.depthwiseConv2d;
    const [filter, bias] = [this.tensor<tf.Tensor4D>(`${layer}.kernel`), this.tensor(`${layer}.bias`)];
    return convolve({ x, filter, bias, strides, pad: 'same', activation: 'relu6' });
  }

  /**
   * Runs inside a `tf.tidy`. Gives the features, and the maps of the blocks from `keepFrom` on; the earlier maps are
   * freed as soon as they are used.
   */
  forward({ values, width, height }: Batch, keepFrom = BLOCKS.length): { features: tf.Tensor2D; maps: BlockMaps[] } {
    let input = tf.tensor4d(values, [values.length / (3 * width * height), height, width, 3]);
    const means: tf.Tensor2D[] = [];
    const maps: BlockMaps[] = [];
    BLOCKS.forEach(({ stride, residual }, index) => {
      const name = `block${index}`;
      const { output, expanded, hidden } = tf.tidy(() => {
        const expanded = index === 0 ? this.window(input, 'stem', 2) : this.pointwise(input, `${name}.expand`, 'relu6');
        const hidden = this.window(expanded, `${name}.depthwise`, stride);
        if (index === BLOCKS.length - 1) return { expanded, hidden, output: hidden };
        const projected = this.pointwise(hidden, `${name}.project`, 'linear');
        return { expanded, hidden, output: residual ? tf.add<tf.Tensor4D>(projected, input) : projected };
      });
      means.push(this.kernels.channelMeans(hidden));
      if (index >= keepFrom) maps[index] = { input, expanded, hidden };
      else tf.dispose([input, expanded, hidden]);
      input = output;
    });
    return { features: tf.concat(means, 1), maps };
  }

  /** FEATURE_COUNT numbers for each picture. */
  features(batch: Batch): Float32Array {
    return readOne(this.kernels, () => this.forward(batch).features);
  }

  /** The depthwise maps of one picture, each as [row, column, channel]. */
  hiddenMaps(batch: Batch): (Size & { values: Float32Array })[] {
    let maps: tf.Tensor4D[] = [];
    const values = readAll(this.kernels, () => (maps = this.forward(batch, 0).maps.map(({ hidden }) => hidden)));
    return maps.map(({ shape }, i) => ({ height: shape[1], width: shape[2], values: values[i] }));
  }

  dispose(): void {
    tf.dispose([...this.tensors.values()]);
  }
}
