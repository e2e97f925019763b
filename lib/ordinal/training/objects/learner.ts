/** The finder's own layers while they learn, on standardised maps. */
import { LINEAR, RELU6, TUNING_KERNELS, type Kernels } from '../../backends/kernels';
import { dispose, keep, tidy, type Tensor } from '../../backends/tensors';
import { adamCorrection } from '../../math/adam';
import { sum } from '../../math/numbers';
import { around, type Random } from '../../math/random';
import type { Standard } from '../../math/standardise';
import type { Grid } from '../../models/backbone';
import { HIDDEN, LATER_LAYERS, tapName } from '../../models/object-network';
import type { Weight, Weights } from '../../models/weights';

/** Few cells hold a centre. */
const FIRST_LOGIT = -3;
/** Of a layer's usual weight. */
const BIAS_RATE = 0.15;

interface Shape {
  readonly kind: 'pointwise' | 'depthwise';
  readonly inputs: number;
  readonly outputs: number;
}

export class Learner {
  private readonly shapes: readonly Shape[];
  private readonly layers: Tensor[];
  private readonly rates: readonly Tensor[];
  private steps = 0;

  /** `channels` are the taps'. `logSide` is that of a usual object, in cells. */
  constructor(
    private readonly kernels: Kernels,
    private readonly channels: readonly number[],
    logSide: number,
    random: Random,
  ) {
    const later = LATER_LAYERS.map(({ kind, shape }) => {
      return { kind, inputs: kind === 'depthwise' ? 9 : HIDDEN, outputs: shape[shape.length - 1] };
    });
    this.shapes = [{ kind: 'pointwise', inputs: sum(channels), outputs: HIDDEN }, ...later];
    this.layers = this.shapes.map(({ kind, inputs, outputs }, i) => {
      const isLast = i === later.length;
      const reach = (isLast ? 0.1 : kind === 'depthwise' ? 0.4 : 1) * Math.sqrt(4 / inputs);
      const values = new Float32Array((inputs + 1) * outputs).fill(0.1);
      for (let at = 0; at < inputs * outputs; at++) values[at] = around(random, reach);
      // A depthwise layer starts near to passing its map on.
      if (kind === 'depthwise') values.fill(1, 4 * outputs, 5 * outputs);
      if (isLast) values.set([FIRST_LOGIT, 0, 0, logSide, logSide, 0, 0, 0], inputs * outputs);
      return kernels.upload(values, [3, inputs + 1, outputs]);
    });
    this.rates = this.shapes.map(({ inputs, outputs }) =>
      kernels.upload(new Float32Array(outputs).fill(1 / Math.sqrt(inputs) / BIAS_RATE), [1, outputs]),
    );
  }

  /** The input, and each layer's output. */
  private forward({ width, height, values }: Grid): Tensor[] {
    const { kernels, shapes, layers } = this;
    const { inputs } = shapes[0];
    const maps = [kernels.upload(values, [values.length / (width * height * inputs), height, width, inputs])];
    for (const [i, { kind }] of shapes.entries()) {
      const activation = i < shapes.length - 1 ? RELU6 : LINEAR;
      maps.push(
        kind === 'depthwise'
          ? kernels.depthwise(maps[i], layers[i], 1, activation)
          : kernels.pointwise(maps[i], layers[i], activation),
      );
    }
    return maps;
  }

  async cellsOf(maps: Grid): Promise<Grid> {
    return { ...maps, values: await tidy(() => this.kernels.read(this.forward(maps)[this.shapes.length])) };
  }

  private backward(maps: readonly Tensor[], cellGradient: Float32Array, size: number): void {
    const { kernels, shapes, layers } = this;
    const noMeans = { matrix: kernels.upload(new Float32Array(0), [maps[0].shape[0], HIDDEN]), offset: 0 };
    let outputGradient = kernels.upload(cellGradient, maps[shapes.length].shape);
    for (let i = shapes.length - 1; i >= 0; i--) {
      const [map, layer, step] = [maps[i], layers[i], { size, rates: this.rates[i] }];
      const isDepthwise = shapes[i].kind === 'depthwise';
      const given = outputGradient;
      if (isDepthwise) outputGradient = kernels.depthwiseInputGradient(map, given, layer, 1);
      else if (i > 0) outputGradient = kernels.poolInputGradient(map, noMeans, { outputGradient: given, layer });
      layers[i] = keep(
        isDepthwise
          ? kernels.depthwiseAdamStep(map, given, layer, 1, step)
          : kernels.pointwiseAdamStep(map, given, layer, step),
      );
      if (layers[i] !== layer) layer.dispose();
    }
  }

  /** One step of Adam on some windows of maps, laid end to end. `rate` is a share of each layer's usual weight. */
  async step(windows: Grid, rate: number, lossGradient: (cells: Float32Array) => Float32Array): Promise<void> {
    const { kernels } = this;
    const maps = tidy(() => this.forward(windows).map(keep));
    try {
      kernels.selfTest(TUNING_KERNELS, maps[0].shape[0]);
      const gradient = lossGradient(await kernels.read(maps[maps.length - 1]));
      tidy(() => this.backward(maps, gradient, BIAS_RATE * rate * adamCorrection(++this.steps)));
    } finally {
      dispose(maps);
    }
  }

  /** For the maps as the backbone gives them. */
  async weights({ mean, deviation }: Standard): Promise<Weights> {
    const [first, ...later] = await Promise.all(this.layers.map((layer) => this.kernels.read(layer)));
    const weights: Record<string, Weight> = {};
    function put(name: string, shape: readonly number[], kernel: Float32Array, bias: Float32Array): void {
      weights[`${name}.kernel`] = { shape, values: kernel };
      weights[`${name}.bias`] = { shape: [bias.length], values: bias };
    }
    const size = mean.length * HIDDEN;
    const kernel = first.slice(0, size).map((weight, at) => weight / deviation[Math.floor(at / HIDDEN)]);
    const bias = first.slice(size, size + HIDDEN);
    kernel.forEach((weight, at) => (bias[at % HIDDEN] -= weight * mean[Math.floor(at / HIDDEN)]));
    this.channels.forEach((count, tap) => {
      const start = sum(this.channels.slice(0, tap)) * HIDDEN;
      put(
        tapName(tap),
        [count, HIDDEN],
        kernel.slice(start, start + count * HIDDEN),
        tap === 0 ? bias : new Float32Array(HIDDEN),
      );
    });
    LATER_LAYERS.forEach(({ weights: name, shape }, i) => {
      const { inputs, outputs } = this.shapes[i + 1];
      put(name, shape, later[i].slice(0, inputs * outputs), later[i].slice(inputs * outputs, (inputs + 1) * outputs));
    });
    return weights;
  }

  dispose(): void {
    dispose([...this.layers, ...this.rates]);
  }
}
