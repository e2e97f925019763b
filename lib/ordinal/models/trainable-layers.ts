/** The later layers of a backbone, while they learn. Each step of backpropagation is one fused kernel. */
import type { Columns, Kernels } from '../backends/kernels';
import { dispose, keep, tidy, type Tensor } from '../backends/tensors';
import { architectureOf, type Batch, type OwnBackbone } from './backbone';
import { FeatureNetwork } from './feature-network';
import type { BackboneLayer } from './graph';
import { uploadWeights } from './network';
import { kernelAndBias, type Weight } from './weights';

/** By layer, its weights and then Adam's two moments of them: enough to go on from. */
export type LayersState = Record<string, Float32Array>;

/** Folded batch norms leave filters at very different scales, so each moves in proportion to its own RMS. */
function filterRates({ shape, values }: Weight): Float32Array {
  const filters = shape[shape.length - 1];
  const squares = new Float32Array(filters);
  for (let i = 0; i < values.length; i++) squares[i % filters] += values[i] * values[i];
  return squares.map((total) => Math.sqrt((total * filters) / values.length));
}

/**
 * Whether a kernel carries the gradient from `layer` back through the activation of `below`. Each kernel has its
 * activation built in, and only the one for a plain map adds a shortcut's gradient.
 */
function hasGradient(below: BackboneLayer, layer: BackboneLayer | undefined, shortcuts: number): boolean {
  if (layer && (layer.inputs[0] !== below.output || layer.kind === 'stem')) return false;
  if (below.pooled) return below.relu === 6 && shortcuts === 0 && layer?.kind !== 'depthwise';
  return layer?.kind === 'depthwise' ? below.relu === 6 && shortcuts === 0 : !below.relu && shortcuts <= 1;
}

export class TrainableLayers {
  readonly network: FeatureNetwork;
  private readonly layers: readonly BackboneLayer[];
  private readonly rates: Record<string, Tensor> = {};

  /** Trains the blocks from `first` (1 or later) on, starting from the backbone's weights or going on from `resumed`. */
  constructor(
    private readonly kernels: Kernels,
    backbone: OwnBackbone,
    first: number,
    resumed?: LayersState,
  ) {
    const layers = (this.layers = architectureOf(backbone).layers.filter(({ block }) => block >= first));
    layers.forEach((layer, i) => {
      const shortcuts = layers.filter(({ inputs }) => inputs[1] === layer.output).length;
      if (!hasGradient(layer, layers.at(i + 1), shortcuts)) throw new Error(`${layer.weights} has no gradient kernel`);
    });
    const { weights } = (this.network = new FeatureNetwork(kernels, backbone));
    for (const { weights: name } of layers) {
      const frozen = weights[name];
      weights[name] = resumed
        ? kernels.upload(resumed[name], [3, ...frozen.shape])
        : uploadWeights(kernels, backbone.weights, name, 3);
      this.rates[name] = kernels.upload(filterRates(kernelAndBias(backbone.weights, name)[0]), [1, frozen.shape[1]]);
      frozen.dispose();
    }
  }

  private backward(maps: readonly Tensor[], featureGradient: Tensor, size: number): void {
    const { kernels, layers } = this;
    const { weights, layout } = this.network;
    /** By map, the gradient that reaches it along a shortcut. */
    const shortcutGradients = new Map<number, Tensor>();
    const meansGradient = (map: number): Columns | undefined => {
      const offset = layout.offsets.get(map);
      return offset === undefined ? undefined : { matrix: featureGradient, offset };
    };
    const gradientBefore = (layer: BackboneLayer, outputGradient: Tensor): Tensor => {
      const [input] = layer.inputs;
      const own = weights[layer.weights];
      if (layer.kind === 'depthwise')
        return kernels.depthwiseInputGradient(maps[input], outputGradient, own, layer.stride);
      const means = meansGradient(input);
      if (means) return kernels.poolInputGradient(maps[input], means, { outputGradient, layer: own });
      return kernels.pointwiseInputGradient(outputGradient, own, shortcutGradients.get(input));
    };
    const learn = (layer: BackboneLayer, outputGradient: Tensor): void => {
      const map = maps[layer.inputs[0]];
      const old = weights[layer.weights];
      const step = { size, rates: this.rates[layer.weights] };
      weights[layer.weights] = keep(
        layer.kind === 'depthwise'
          ? kernels.depthwiseAdamStep(map, outputGradient, old, layer.stride, step)
          : kernels.pointwiseAdamStep(map, outputGradient, old, step),
      );
      if (weights[layer.weights] !== old) old.dispose();
    };

    const { output: last } = layers[layers.length - 1];
    let outputGradient = kernels.poolInputGradient(maps[last], meansGradient(last) as Columns);
    for (const layer of layers.toReversed()) {
      // The gradient passes through a layer before the layer moves.
      const inputGradient = layer === layers[0] ? outputGradient : gradientBefore(layer, outputGradient);
      learn(layer, outputGradient);
      if (layer.inputs.length > 1) shortcutGradients.set(layer.inputs[1], outputGradient);
      else outputGradient.dispose();
      maps[layer.output].dispose();
      outputGradient = inputGradient;
    }
  }

  /** One step of Adam. `lossGradient` is given the batch's features, and returns the loss's gradient by them. */
  async step(batch: Batch, size: number, lossGradient: (features: Float32Array) => Float32Array): Promise<void> {
    const { kernels, layers } = this;
    const kept = [layers[0].inputs[0], ...layers.map(({ output }) => output)];
    const { maps, shape, reading } = tidy(() => {
      const { features, maps } = this.network.forward(batch, kept);
      for (const number of kept) keep(maps[number]);
      return { maps, shape: features.shape, reading: kernels.read(features) };
    });
    try {
      const gradient = lossGradient(await reading);
      tidy(() => this.backward(maps, kernels.upload(gradient, shape), size));
      kernels.flush();
    } finally {
      dispose(kept.map((number) => maps[number]));
    }
  }

  async state(): Promise<LayersState> {
    const read = async ({ weights: name }: BackboneLayer): Promise<[string, Float32Array]> => [
      name,
      await this.kernels.read(this.network.weights[name]),
    ];
    return Object.fromEntries(await Promise.all(this.layers.map(read)));
  }

  dispose(): void {
    dispose(Object.values(this.rates));
    this.network.dispose();
  }
}
