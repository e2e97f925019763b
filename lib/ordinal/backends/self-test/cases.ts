/**
 * For each kernel, a few small calls and what they must give. Most maps have an odd and an even side, which are padded
 * differently, and numbers beyond both limits of ReLU6.
 */
import { clamp, mean, range } from '../../math/numbers';
import { around, seeded } from '../../math/random';
import { LINEAR, RELU6, type KernelName, type Kernels, type Activation, type AdamStep } from '../kernels';
import type { Tensor } from '../tensors';
import { afterAdam, Convolution, mapOf, valueAt, zeros, type Plain, type Window } from './reference';

const HEIGHT = 4;
const WIDTH = 3;
const INPUTS = 8;
const OUTPUTS = 12;
/** A GPU takes the means of a map this high in two steps. */
const TALL = 22;
/** A network's input has even sides. */
const STEM_SIDE = 4;
const POINTWISE: Window = { size: 1, stride: 1, outputs: OUTPUTS };
const STRIDES = [1, 2];
/** The means lie among other columns, which must be left alone. */
const MEANS = { offset: 4, columns: 4 + INPUTS + 4 };
const STEP_SIZE = 0.5;

export type TestCase = readonly [found: Tensor, expected: Float32Array];

function activated(values: Float32Array, [low, high]: Activation): Float32Array {
  return values.map((value) => clamp(value, low, high));
}

function plus(values: Float32Array, other: Plain): Float32Array {
  return values.map((value, i) => value + other.values[i]);
}

/** A gradient, carried back through the ReLU6 that gave `map`. */
function gated(gradient: Float32Array, { values }: Plain): Float32Array {
  return gradient.map((value, i) => (values[i] > 0 && values[i] < 6 ? value : 0));
}

/** Each case must run inside a `tidy`. */
export function casesOn(kernels: Kernels, pictures: number): Record<KernelName, () => TestCase[]> {
  const random = seeded(pictures);
  const any = (shape: readonly number[], reach = 1, centre = 0): Plain => ({
    shape,
    values: zeros(...shape).values.map(() => centre + around(random, reach)),
  });
  const anyMap = (height = HEIGHT, width = WIDTH, channels = INPUTS): Plain =>
    any([pictures, height, width, channels], 5, 3);
  const put = ({ values, shape }: Plain): Tensor => kernels.upload(values, shape);

  /** A convolution of `map`, with a layer for it. */
  function convolving(map: Plain, window: Window): [Convolution, Plain] {
    const convolution = new Convolution(map, window);
    return [convolution, any(convolution.layerShape)];
  }

  function learning(
    window: Window,
    learn: (map: Tensor, outputGradient: Tensor, layer: Tensor, step: AdamStep) => Tensor,
  ): TestCase {
    // Small gradients keep the rounding of their squares small.
    const map = any([pictures, HEIGHT, WIDTH, INPUTS]);
    const convolution = new Convolution(map, window);
    const [rows, filters] = convolution.layerShape;
    const outputGradient = any(convolution.outputShape);
    const layer = any([3, rows, filters], 0.4, 0.5);
    const rates = any([1, filters]);
    // The first filter is dead, with no gradient and no moments, and must not turn into 0 / 0.
    for (const values of [outputGradient.values, layer.values.subarray(rows * filters)])
      for (let i = 0; i < values.length; i += filters) values[i] = 0;
    return [
      learn(put(map), put(outputGradient), put(layer), { size: STEP_SIZE, rates: put(rates) }),
      afterAdam(layer, convolution.layerGradient(outputGradient), STEP_SIZE, rates.values),
    ];
  }

  return {
    stem: () =>
      [3, 5].map((size) => {
        const map = any([pictures, STEM_SIDE, STEM_SIDE, 3], 4);
        const [convolution, layer] = convolving(map, { size, stride: 2, outputs: OUTPUTS });
        return [kernels.stem(put(map), put(layer), size, RELU6), activated(convolution.output(layer), RELU6)];
      }),
    pointwise() {
      const map = anyMap();
      const residual = anyMap();
      const [convolution, layer] = convolving(map, POINTWISE);
      const sums = convolution.output(layer);
      const widened = mapOf(convolution.outputShape, (...at) => (at[3] < INPUTS ? valueAt(residual, ...at) : 0));
      return [
        [kernels.pointwise(put(map), put(layer), LINEAR), sums],
        [kernels.pointwise(put(map), put(layer), RELU6, put(residual)), activated(plus(sums, widened), RELU6)],
      ];
    },
    depthwise: () =>
      STRIDES.map((stride) => {
        const map = anyMap(HEIGHT, WIDTH, OUTPUTS);
        const [convolution, layer] = convolving(map, { size: 3, stride });
        return [kernels.depthwise(put(map), put(layer), stride, RELU6), activated(convolution.output(layer), RELU6)];
      }),
    maxPool() {
      const map = anyMap(4, 6);
      const largest = mapOf([pictures, 2, 3, INPUTS], (picture, y, x, channel) =>
        Math.max(...range(4).map((i) => valueAt(map, picture, 2 * y + (i >> 1), 2 * x + (i & 1), channel))),
      );
      return [[kernels.maxPool(put(map)), largest.values]];
    },
    squaredDeviations() {
      const map = anyMap();
      const means = any([pictures, MEANS.columns], 3);
      const squares = mapOf(
        map.shape,
        (...at) => (valueAt(map, ...at) - means.values[at[0] * MEANS.columns + MEANS.offset + at[3]]) ** 2,
      );
      return [[kernels.squaredDeviations(put(map), { matrix: put(means), offset: MEANS.offset }), squares.values]];
    },
    upsampleAdd() {
      const map = anyMap(4, 6);
      const half = anyMap(2, 3);
      // A pixel lies a quarter of the way from its own in `half` to the next.
      const between = (at: number, value: (from: number) => number): number =>
        0.75 * value(at >> 1) + 0.25 * value((at >> 1) + (at % 2 ? 1 : -1));
      const enlarged = mapOf(map.shape, (picture, y, x, channel) =>
        between(y, (row) => between(x, (column) => valueAt(half, picture, row, column, channel))),
      );
      return [[kernels.upsampleAdd(put(map), put(half)), plus(map.values, enlarged)]];
    },
    globalAveragePool: () =>
      [HEIGHT, TALL].map((height) => {
        const map = anyMap(height);
        const before = any([pictures, MEANS.columns]);
        const matrix = put(before);
        const pixels = height * WIDTH;
        kernels.globalAveragePool(put(map), { matrix, offset: MEANS.offset });
        const after = before.values.map((value, i) => {
          const picture = Math.floor(i / MEANS.columns);
          const channel = (i % MEANS.columns) - MEANS.offset;
          if (channel < 0 || channel >= INPUTS) return value;
          return mean(range(pixels).map((at) => map.values[(picture * pixels + at) * INPUTS + channel]));
        });
        return [matrix, after];
      }),

    pointwiseInputGradient() {
      const residual = anyMap();
      const [convolution, layer] = convolving(residual, POINTWISE);
      const outputGradient = any(convolution.outputShape);
      const mapGradient = convolution.inputGradient(layer, outputGradient);
      return [
        [kernels.pointwiseInputGradient(put(outputGradient), put(layer)), mapGradient],
        [kernels.pointwiseInputGradient(put(outputGradient), put(layer), put(residual)), plus(mapGradient, residual)],
      ];
    },
    poolInputGradient() {
      const map = anyMap();
      const meansGradient = any([pictures, MEANS.columns], HEIGHT * WIDTH);
      const [convolution, layer] = convolving(map, POINTWISE);
      const outputGradient = any(convolution.outputShape);
      const columns = { matrix: put(meansGradient), offset: MEANS.offset };
      const shares = mapOf(
        map.shape,
        (picture, _y, _x, channel) =>
          meansGradient.values[picture * MEANS.columns + MEANS.offset + channel] / (HEIGHT * WIDTH),
      );
      return [
        [kernels.poolInputGradient(put(map), columns), gated(shares.values, map)],
        [
          kernels.poolInputGradient(put(map), columns, { outputGradient: put(outputGradient), layer: put(layer) }),
          gated(plus(convolution.inputGradient(layer, outputGradient), shares), map),
        ],
      ];
    },
    depthwiseInputGradient: () =>
      STRIDES.map((stride) => {
        const map = anyMap();
        const [convolution, layer] = convolving(map, { size: 3, stride });
        const outputGradient = any(convolution.outputShape);
        return [
          kernels.depthwiseInputGradient(put(map), put(outputGradient), put(layer), stride),
          gated(convolution.inputGradient(layer, outputGradient), map),
        ];
      }),
    pointwiseAdamStep: () => [learning(POINTWISE, kernels.pointwiseAdamStep)],
    depthwiseAdamStep: () =>
      STRIDES.map((stride) =>
        learning({ size: 3, stride }, (map, outputGradient, layer, step) =>
          kernels.depthwiseAdamStep(map, outputGradient, layer, stride, step),
        ),
      ),
  };
}
