/** Backpropagation through MobileNet's later blocks, written out so that each step is one fused kernel. */
import * as tf from '@tensorflow/tfjs-core';
import { BLOCKS, FEATURE_COUNT, featureOffset } from '../core/mobilenet';
import { asMap, asMatrix, type Batch, type MobileNet } from './mobilenet';

function blockColumns(byFeatures: Float32Array, block: number): tf.Tensor2D {
  const pictures = byFeatures.length / FEATURE_COUNT;
  const { hidden } = BLOCKS[block];
  const values = new Float32Array(pictures * hidden);
  for (let picture = 0; picture < pictures; picture++) {
    const start = picture * FEATURE_COUNT + featureOffset(block);
    values.set(byFeatures.subarray(start, start + hidden), picture * hidden);
  }
  return tf.tensor2d(values, [pictures, hidden]);
}

/**
 * The gradient of a loss by every weight from block `first` (1 or later) on, by weight name. `lossGradient` is given
 * the batch's features and returns the loss's gradient by them. The caller disposes of the result.
 */
export function weightGradients(
  network: MobileNet,
  first: number,
  batch: Batch,
  lossGradient: (features: Float32Array) => Float32Array,
): Record<string, tf.Tensor> {
  const { kernels } = network;
  return tf.tidy(() => {
    const { features, maps } = network.forward(batch, first);
    const byFeatures = lossGradient(kernels.read(features));
    const gradients: Record<string, tf.Tensor> = {};

    const learnPointwise = (layer: string, input: tf.Tensor4D, byOutput: tf.Tensor4D): void => {
      gradients[`${layer}.kernel`] = kernels.product(asMatrix(input), asMatrix(byOutput), true, false);
      gradients[`${layer}.bias`] = kernels.columnSums(asMatrix(byOutput));
    };
    const throughPointwise = (layer: string, byOutput: tf.Tensor4D): tf.Tensor4D =>
      asMap(kernels.product(asMatrix(byOutput), network.tensor(`${layer}.kernel`), false, true), byOutput);

    let byOutput: tf.Tensor4D | undefined;
    for (let index = BLOCKS.length - 1; index >= first; index--) {
      const name = `block${index}`;
      const { stride, residual } = BLOCKS[index];
      const { input, expanded, hidden } = maps[index];
      [byOutput] = tf.tidy((): [tf.Tensor4D | undefined, typeof gradients] => {
        if (byOutput) learnPointwise(`${name}.project`, hidden, byOutput);
        const fromAbove = byOutput && throughPointwise(`${name}.project`, byOutput);
        const byHidden = kernels.gate(hidden, fromAbove, blockColumns(byFeatures, index));
        gradients[`${name}.depthwise.kernel`] = kernels.depthwiseKernelGradient(expanded, byHidden, stride);
        gradients[`${name}.depthwise.bias`] = kernels.columnSums(asMatrix(byHidden));
        const taps = network.tensor<tf.Tensor4D>(`${name}.depthwise.kernel`);
        const byExpanded = kernels.depthwiseInputGradient(expanded, taps, byHidden, stride);
        learnPointwise(`${name}.expand`, input, byExpanded);
        if (index === first) return [undefined, gradients];
        const byInput = throughPointwise(`${name}.expand`, byExpanded);
        return [residual && byOutput ? tf.add<tf.Tensor4D>(byInput, byOutput) : byInput, gradients];
      });
      tf.dispose([expanded, hidden]);
    }
    return gradients;
  });
}
