/** Between weights as files hold them, a kernel and a bias, and the one matrix that the kernels take. */
import type { Weights } from '../core/mobilenet';
import { joined } from '../core/numbers';
import type { Kernels, Layer } from './kernels';

export function layerValues(weights: Weights, name: string): Float32Array {
  return joined([weights[`${name}.kernel`].values, weights[`${name}.bias`].values]);
}

export function uploadLayer(kernels: Kernels, weights: Weights, name: string): Layer {
  const values = layerValues(weights, name);
  const outputs = weights[`${name}.bias`].values.length;
  return kernels.upload(values, [values.length / outputs, outputs]);
}

/** The layer's kernel and bias in the shapes of `like`, from the start of `values`. */
export function layerWeights(like: Weights, name: string, values: Float32Array): Weights {
  const [kernel, bias] = [like[`${name}.kernel`], like[`${name}.bias`]];
  const split = kernel.values.length;
  return {
    [`${name}.kernel`]: { shape: kernel.shape, values: values.slice(0, split) },
    [`${name}.bias`]: { shape: bias.shape, values: values.slice(split, split + bias.values.length) },
  };
}
