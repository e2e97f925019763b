/** Weights as files hold them: for each layer, `<name>.kernel`, whose last axis is the output channel, and `<name>.bias`. */
import { areFinite, widen } from '../math/float16';
import { dot } from '../math/numbers';

export interface Weight {
  readonly shape: readonly number[];
  readonly values: Float32Array;
  /** The float16 patterns that a file held, until `values` is first read. Using these spares widening them. */
  readonly halves?: Uint16Array;
}

/** Its `values` are widened when they are first read. A copy of it, as for another worker, holds only those. */
export function weightFromHalves(shape: readonly number[], halves: Uint16Array): Weight {
  let numbers: Uint16Array | Float32Array = halves;
  const weight = {
    shape,
    get values() {
      return numbers instanceof Uint16Array ? (numbers = widen(numbers)) : numbers;
    },
  };
  return Object.defineProperty(weight, 'halves', { get: () => (numbers instanceof Uint16Array ? numbers : undefined) });
}

/** Values so large that their products overflow float32 do not count as finite. */
export function isFiniteWeight(weight: Weight): boolean {
  return weight.halves ? areFinite(weight.halves) : Number.isFinite(Math.fround(dot(weight.values, weight.values)));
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
