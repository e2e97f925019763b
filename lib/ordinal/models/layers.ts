/** Between weights as files hold them, a kernel and a bias, and the one matrix that the kernels take. */
import { copyValues, sizeOf } from './halves';
import type { Weights } from './mobilenet-v2';
import type { Kernels, Layer } from '../backends/kernels';

/** A layer passes through this on its way to the device, since fresh memory is slow to touch. */
let passage = new Float32Array(0);

/** With `planes`, zeros follow the weights, as the moments of a layer that learns. */
export function uploadLayer(kernels: Kernels, weights: Weights, name: string, planes?: number): Layer {
  const [kernel, bias] = [weights[`${name}.kernel`], weights[`${name}.bias`]];
  const length = sizeOf(kernel) + sizeOf(bias);
  const shape = [...(planes ? [planes] : []), length / sizeOf(bias), sizeOf(bias)];
  if (kernels.uploadHalves && kernel.halves && bias.halves)
    return kernels.uploadHalves([kernel.halves, bias.halves], shape);
  if (passage.length < length) passage = new Float32Array(2 * length);
  copyValues(kernel, passage, 0);
  copyValues(bias, passage, sizeOf(kernel));
  return kernels.upload(passage.subarray(0, length), shape);
}

/** The layer's kernel and bias in the shapes of `like`, from the start of `values`. */
export function layerWeights(like: Weights, name: string, values: Float32Array): Weights {
  const [kernel, bias] = [like[`${name}.kernel`], like[`${name}.bias`]];
  const split = sizeOf(kernel);
  return {
    [`${name}.kernel`]: { shape: kernel.shape, values: values.slice(0, split) },
    [`${name}.bias`]: { shape: bias.shape, values: values.slice(split, split + sizeOf(bias)) },
  };
}
