/** Runs an imported BlazeFace graph. */
import * as tf from '@tensorflow/tfjs-core';
import type { Graph, GraphNode } from '../core/graph';
import type { Weights } from '../core/mobilenet';
import type { Kernels } from './kernels/kernels';
import { readAll } from './read';

export class DetectorNetwork {
  private readonly tensors: Record<string, tf.Tensor4D>;

  constructor(
    private readonly kernels: Kernels,
    readonly graph: Graph,
    weights: Weights,
  ) {
    const entries = Object.entries(weights).map(([name, { values, shape }]) => [
      name,
      tf.tensor(values, shape.length === 3 ? [...shape, 1] : [...shape]),
    ]);
    this.tensors = Object.fromEntries(entries);
  }

  private apply(node: GraphNode, inputs: tf.Tensor4D[]): tf.Tensor4D {
    const [x] = inputs;
    switch (node.kind) {
      case 'conv':
      case 'depthwise':
        return (node.kind === 'conv' ? tf.fused.conv2d : tf.fused.depthwiseConv2d)({
          x,
          filter: this.tensors[`${node.weights}.kernel`],
          bias: this.tensors[`${node.weights}.bias`],
          strides: node.stride,
          pad: node.padding,
          activation: node.relu ? 'relu' : 'linear',
        });
      case 'max-pool':
        return tf.maxPool(x, node.size, node.stride, node.padding);
      case 'add':
        return node.relu ? tf.relu(tf.add<tf.Tensor4D>(x, inputs[1])) : tf.add(x, inputs[1]);
      case 'relu':
        return tf.relu(x);
      case 'pad':
        return tf.pad(x, node.amounts);
      case 'resize':
        return tf.image.resizeBilinear(x, node.size, false, node.halfPixelCenters);
      case 'reshape':
        return tf.reshape<tf.Rank>(x, node.shape) as tf.Tensor4D;
      case 'concat':
        return tf.concat(inputs, node.axis);
    }
  }

  /** For each anchor, 16 numbers of box and points, and then one logit. `picture` is RGB in [−1, 1]. */
  run(picture: Float32Array): { geometry: Float32Array; logits: Float32Array } {
    const { input, side, nodes, outputs } = this.graph;
    const [geometry, logits] = readAll(this.kernels, () => {
      const values: tf.Tensor4D[] = [];
      values[input] = tf.tensor4d(picture, [1, side, side, 3]);
      for (const node of nodes) {
        values[node.output] = this.apply(
          node,
          node.inputs.map((tensor) => values[tensor]),
        );
      }
      return outputs.map((tensor) => values[tensor]);
    });
    return { geometry, logits };
  }

  dispose(): void {
    tf.dispose(this.tensors);
  }
}
