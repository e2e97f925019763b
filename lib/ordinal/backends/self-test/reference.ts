/** What the kernels must give, by their definitions, in plain loops. It is for a few pixels only. */
import { adamDirection } from '../../math/adam';
import { clamp, paddingBefore } from '../../math/numbers';

/** Numbers in a tensor's own order. */
export interface Plain {
  readonly shape: readonly number[];
  readonly values: Float32Array;
}

export function zeros(...shape: readonly number[]): Plain {
  return { shape, values: new Float32Array(shape.reduce((size, side) => size * side)) };
}

/** A map with the number that `value` gives for each picture, row, column and channel. */
export function mapOf(
  shape: readonly number[],
  value: (picture: number, y: number, x: number, channel: number) => number,
): Plain {
  const { values } = zeros(...shape);
  const [pictures, height, width, channels] = shape;
  for (let picture = 0, at = 0; picture < pictures; picture++)
    for (let y = 0; y < height; y++)
      for (let x = 0; x < width; x++)
        for (let channel = 0; channel < channels; channel++) values[at++] = value(picture, y, x, channel);
  return { shape, values };
}

/** A map's number, with its edge drawn out beyond it. */
export function valueAt({ shape, values }: Plain, picture: number, y: number, x: number, channel: number): number {
  const [, height, width, channels] = shape;
  return values[((picture * height + clamp(y, 0, height - 1)) * width + clamp(x, 0, width - 1)) * channels + channel];
}

export interface Window {
  readonly size: number;
  readonly stride: number;
  /** The number of output channels. A depthwise convolution leaves it out. */
  readonly outputs?: number;
}

/** A convolution is a sum of products of an input and a weight. Both of its gradients are sums over the same products. */
export class Convolution {
  readonly outputShape: number[];
  readonly layerShape: number[];

  constructor(
    private readonly map: Plain,
    private readonly window: Window,
  ) {
    const [pictures, height, width, channels] = map.shape;
    const { size, stride, outputs } = window;
    this.outputShape = [pictures, Math.ceil(height / stride), Math.ceil(width / stride), outputs ?? channels];
    this.layerShape = [size * size * (outputs ? channels : 1) + 1, outputs ?? channels];
  }

  /** `visit` gets each product's places in the output, the layer and the map. The bias has none in the map: −1. */
  private eachProduct(visit: (output: number, weight: number, input: number) => void): void {
    const [pictures, height, width, channels] = this.map.shape;
    const [, rows, columns, outputs] = this.outputShape;
    const { size, stride } = this.window;
    const top = paddingBefore(height, stride, size);
    const left = paddingBefore(width, stride, size);
    const inputs = this.window.outputs ? channels : 1;
    for (let pixel = 0; pixel < pictures * rows * columns; pixel++) {
      const picture = Math.floor(pixel / columns / rows);
      const row = Math.floor(pixel / columns) % rows;
      for (let to = 0; to < outputs; to++) visit(pixel * outputs + to, size * size * inputs * outputs + to, -1);
      for (let tap = 0; tap < size * size; tap++) {
        const y = stride * row - top + Math.floor(tap / size);
        const x = stride * (pixel % columns) - left + (tap % size);
        if (y < 0 || y >= height || x < 0 || x >= width) continue;
        const start = ((picture * height + y) * width + x) * channels;
        for (let from = 0; from < inputs; from++)
          for (let to = 0; to < outputs; to++)
            visit(pixel * outputs + to, (tap * inputs + from) * outputs + to, start + (inputs > 1 ? from : to));
      }
    }
  }

  output({ values: layer }: Plain): Float32Array {
    const { values: map } = this.map;
    const { values: sums } = zeros(...this.outputShape);
    this.eachProduct((output, weight, input) => (sums[output] += layer[weight] * (input < 0 ? 1 : map[input])));
    return sums;
  }

  inputGradient({ values: layer }: Plain, { values: outputGradient }: Plain): Float32Array {
    const { values: sums } = zeros(...this.map.shape);
    this.eachProduct((output, weight, input) => input < 0 || (sums[input] += outputGradient[output] * layer[weight]));
    return sums;
  }

  layerGradient({ values: outputGradient }: Plain): Float32Array {
    const { values: map } = this.map;
    const { values: sums } = zeros(...this.layerShape);
    this.eachProduct(
      (output, weight, input) => (sums[weight] += outputGradient[output] * (input < 0 ? 1 : map[input])),
    );
    return sums;
  }
}

/** A layer of three planes after a step of Adam. The last row is the bias, whose rate is 1. */
export function afterAdam(layer: Plain, gradient: Float32Array, size: number, rates: Float32Array): Float32Array {
  const planes = layer.values.slice();
  const { length } = gradient;
  const moments = { first: planes.subarray(length, 2 * length), second: planes.subarray(2 * length) };
  gradient.forEach((slope, i) => {
    planes[i] -= size * (i < length - rates.length ? rates[i % rates.length] : 1) * adamDirection(moments, i, slope);
  });
  return planes;
}
