/** Weights as files hold them: for each layer, `<name>.kernel`, whose last axis is the output channel, and `<name>.bias`. */

export interface Weight {
  readonly shape: readonly number[];
  readonly values: Float32Array;
}

export type Weights = Readonly<Record<string, Weight>>;

export function kernelAndBias(weights: Weights, name: string): [kernel: Weight, bias: Weight] {
  return [weights[`${name}.kernel`], weights[`${name}.bias`]];
}

/** A layer's kernel and bias in the shapes of `like`, from the start of `values`. */
export function layerWeights(like: Weights, name: string, values: Float32Array): Weights {
  const [kernel, bias] = kernelAndBias(like, name);
  const split = kernel.values.length;
  return {
    [`${name}.kernel`]: { shape: kernel.shape, values: values.slice(0, split) },
    [`${name}.bias`]: { shape: bias.shape, values: values.slice(split, split + bias.values.length) },
  };
}
