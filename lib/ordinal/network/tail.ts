/** The trainable later blocks of a MobileNet, with their optimiser. */
import * as tf from '@tensorflow/tfjs-core';
import { FEATURE_LAYERS, type Weight, type Weights } from '../core/mobilenet';
import { weightGradients } from './gradients';
import type { AdamState } from './kernels/kernels';
import { MobileNet, type Batch } from './mobilenet';

/** The trained weights with Adam's moments, by weight name: enough to go on from. */
export type TailState = Record<string, Record<keyof AdamState, Float32Array>>;

/** Folded batch norms leave filters at very different scales, so each moves in proportion to its own RMS. */
function filterRates({ shape, values }: Weight): Float32Array {
  const filters = shape[shape.length - 1];
  const squares = new Float64Array(filters);
  values.forEach((value, i) => (squares[i % filters] += value * value));
  return values.map((_, i) => Math.sqrt((squares[i % filters] * filters) / values.length));
}

export class Tail {
  private readonly network: MobileNet;
  private readonly trained = new Map<string, { state: AdamState; rates: tf.Tensor }>();

  /** Trains the blocks from `first` on, starting from `weights` or going on from `resumed`. */
  constructor(
    kernels: MobileNet['kernels'],
    weights: Weights,
    private readonly first: number,
    resumed?: TailState,
  ) {
    this.network = new MobileNet(kernels, weights);
    const layers = FEATURE_LAYERS.slice(FEATURE_LAYERS.findIndex(({ name }) => name === `block${first}.expand`));
    for (const name of layers.flatMap((layer) => [`${layer.name}.kernel`, `${layer.name}.bias`])) {
      const { values } = weights[name];
      const tensor = (numbers: Float32Array): tf.Tensor => tf.tensor(numbers, this.network.tensor(name).shape);
      const zeros = new Float32Array(values.length);
      const start = resumed?.[name] ?? { weight: values, first: zeros, second: zeros };
      const rates = tensor(name.endsWith('bias') ? zeros.map(() => 1) : filterRates(weights[name]));
      this.replace(
        name,
        { weight: tensor(start.weight), first: tensor(start.first), second: tensor(start.second) },
        rates,
      );
    }
  }

  private replace(name: string, state: AdamState, rates: tf.Tensor): void {
    tf.dispose([this.network.tensor(name), { ...this.trained.get(name)?.state }]);
    this.network.tensors.set(name, state.weight);
    this.trained.set(name, { state, rates });
  }

  /** One step of Adam down the gradient that `lossGradient` gives for the batch's features. */
  step(batch: Batch, size: number, lossGradient: (features: Float32Array) => Float32Array): void {
    const gradients = weightGradients(this.network, this.first, batch, lossGradient);
    for (const [name, { state, rates }] of this.trained) {
      this.replace(name, this.network.kernels.adam(state, gradients[name], rates, size), rates);
    }
    tf.dispose(gradients);
  }

  features(batch: Batch): Float32Array {
    return this.network.features(batch);
  }

  state(): TailState {
    const { read } = this.network.kernels;
    return Object.fromEntries(
      [...this.trained].map(([name, { state }]) => [
        name,
        { weight: read(state.weight), first: read(state.first), second: read(state.second) },
      ]),
    );
  }

  dispose(): void {
    for (const { state, rates } of this.trained.values()) tf.dispose([state.first, state.second, rates]);
    this.network.dispose();
  }
}
