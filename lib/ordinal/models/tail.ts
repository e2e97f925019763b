/** The trainable later blocks of a MobileNet. Backpropagation is written out, so that each step of it is one kernel. */
import { BLOCKS, FEATURE_LAYERS, featureOffset, type Weight, type Weights } from './mobilenet-v2';
import type { Kernels, Step } from '../backends/kernels';
import { uploadLayer } from './layers';
import { MobileNet, type Batch } from './mobilenet';
import { dispose, keep, tidy, type Tensor2D, type Tensor3D, type Tensor4D } from '../backends/tensors';

/** By layer, its weights and then Adam's two moments of them: enough to go on from. */
export type TailState = Record<string, Float32Array>;

/** Folded batch norms leave filters at very different scales, so each moves in proportion to its own RMS. */
function filterRates({ shape, values }: Weight): Float32Array {
  const filters = shape[shape.length - 1];
  const squares = new Float32Array(filters);
  for (let i = 0; i < values.length; i++) squares[i % filters] += values[i] * values[i];
  return squares.map((total) => Math.sqrt((total * filters) / values.length));
}

export class Tail {
  readonly network: MobileNet;
  private readonly rates: Record<string, Tensor2D> = {};

  /** Trains the blocks from `first` (1 or later) on, starting from `weights` or going on from `resumed`. */
  constructor(
    private readonly kernels: Kernels,
    weights: Weights,
    private readonly first: number,
    resumed?: TailState,
  ) {
    const { layers } = (this.network = new MobileNet(kernels, weights));
    const start = FEATURE_LAYERS.findIndex(({ name }) => name === `block${first}.expand`);
    for (const { name } of FEATURE_LAYERS.slice(start)) {
      const frozen = layers[name];
      layers[name] = resumed
        ? kernels.upload(resumed[name], [3, ...frozen.shape])
        : uploadLayer(kernels, weights, name, 3);
      this.rates[name] = kernels.upload(filterRates(weights[`${name}.kernel`]), [1, frozen.shape[1]]);
      frozen.dispose();
    }
  }

  /** One step of Adam. `lossGradient` is given the batch's features, and returns the loss's gradient by them. */
  step(batch: Batch, size: number, lossGradient: (features: Float32Array) => Float32Array): void {
    const { kernels, network, first } = this;
    const { layers } = network;
    const learn = (name: string, move: (layer: Tensor3D, step: Step) => Tensor3D): void => {
      const old = layers[name] as Tensor3D;
      layers[name] = keep(move(old, { size, rates: this.rates[name] }));
      if (layers[name] !== old) old.dispose();
    };
    tidy(() => {
      const { features, maps } = network.forward(batch, first);
      const matrix = kernels.upload<Tensor2D>(lossGradient(kernels.read(features)), features.shape);
      let byInput: Tensor4D | undefined;
      for (let index = BLOCKS.length - 1; index >= first; index--) {
        const [expand, depthwise, project] = ['expand', 'depthwise', 'project'].map((part) => `block${index}.${part}`);
        const { stride, residual } = BLOCKS[index];
        const { input, expanded, hidden } = maps[index];
        const byOutput = byInput;

        // The gradient passes through a block's layers before they move.
        const above = byOutput && { byOutput, layer: layers[project] };
        const byHidden = kernels.meansInputGradient(hidden, { matrix, offset: featureOffset(index) }, above);
        const byExpanded = kernels.depthwiseInputGradient(expanded, byHidden, layers[depthwise], stride);
        if (index > first)
          byInput = kernels.pointwiseInputGradient(byExpanded, layers[expand], residual ? byOutput : undefined);

        if (byOutput) learn(project, (layer, step) => kernels.pointwiseAdamStep(hidden, byOutput, layer, step));
        learn(depthwise, (layer, step) => kernels.depthwiseAdamStep(expanded, byHidden, layer, stride, step));
        learn(expand, (layer, step) => kernels.pointwiseAdamStep(input, byExpanded, layer, step));
        dispose([expanded, hidden, byHidden, byExpanded]);
      }
    });
    kernels.flush();
  }

  state(): TailState {
    const names = Object.keys(this.rates);
    return Object.fromEntries(names.map((name) => [name, this.kernels.read(this.network.layers[name])]));
  }

  dispose(): void {
    dispose(this.rates);
    this.network.dispose();
  }
}
