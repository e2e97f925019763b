/** DINOv2, a vision transformer. Its features are, after each layer, its class token and the mean of its patches' tokens. */
import { addScaled, clamp, range } from '../math/numbers';
import type { Size } from '../math/types';
import { PATCH, type DinoBackbone, type DinoShape } from './backbone';
import type { Operations } from './operations';
import { kernelAndBias, type Weight } from './weights';

/** The coefficient of PyTorch's bicubic filter. */
const SHARPNESS = -0.75;

export function dinoWeightShapes({ layers, channels, hidden, grid }: DinoShape): [key: string, shape: number[]][] {
  const dense = (name: string, inputs: number, outputs: number): [string, number[]][] => [
    [`${name}.kernel`, [inputs, outputs]],
    [`${name}.bias`, [outputs]],
  ];
  return [
    ['patches.kernel', [3 * PATCH ** 2, channels]],
    ['class', [channels]],
    ['positions', [grid, grid, channels]],
    ['norm.kernel', [channels]],
    ['norm.bias', [channels]],
    ...range(layers).flatMap((layer) => [
      ...['query', 'key', 'value', 'output'].flatMap((part) => dense(`layer${layer}.${part}`, channels, channels)),
      ...dense(`layer${layer}.expand`, channels, hidden),
      ...dense(`layer${layer}.project`, hidden, channels),
    ]),
  ];
}

/** For each of `to` cells, the four of `from` that bicubic interpolation reads, with their weights. */
function bicubicTaps(from: number, to: number): [index: number, weight: number][][] {
  const filter = (x: number): number =>
    x <= 1 ? ((SHARPNESS + 2) * x - SHARPNESS - 3) * x * x + 1 : SHARPNESS * (((x - 5) * x + 8) * x - 4);
  return range(to).map((cell) => {
    const centre = ((cell + 0.5) * from) / to - 0.5;
    const indices = range(4).map((tap) => Math.floor(centre) - 1 + tap);
    return indices.map((index) => [clamp(index, 0, from - 1), filter(Math.abs(index - centre))]);
  });
}

/** What is added to the tokens at the start: the class token, then each patch's place. */
function startTokens({ shape: { grid, channels }, weights }: DinoBackbone, rows: number, columns: number): Weight {
  const cell = (values: Float32Array, index: number): Float32Array =>
    values.subarray(index * channels, (index + 1) * channels);
  const values = new Float32Array((1 + rows * columns) * channels);
  values.set(weights.class.values);
  const across = bicubicTaps(grid, columns);
  bicubicTaps(grid, rows).forEach((down, row) =>
    across.forEach((taps, column) => {
      const token = cell(values, 1 + row * columns + column);
      for (const [y, a] of down)
        for (const [x, b] of taps) addScaled(token, a * b, cell(weights.positions.values, y * grid + x));
    }),
  );
  return { shape: [1 + rows * columns, channels], values };
}

export interface DinoNetwork<T> {
  /** From [pictures, height, width, 3] in [−1, 1] to each layer's normalised tokens, [pictures, 1 + patches, channels]. */
  tokens(pictures: T): T[];
  /** [pictures, features]. */
  features(pictures: T): T;
}

/** The sides of `size` are whole numbers of patches. */
export function dinoNetwork<T>(ops: Operations<T>, backbone: DinoBackbone, size: Size): DinoNetwork<T> {
  const { layers, heads, channels, epsilon } = backbone.shape;
  const rows = size.height / PATCH;
  const columns = size.width / PATCH;
  const patches = rows * columns;
  const headChannels = channels / heads;
  const count = 1 + patches;
  const [start, small, half, toErf] = [
    startTokens(backbone, rows, columns),
    ...[epsilon, 0.5, Math.SQRT1_2].map((value) => ({ shape: [], values: Float32Array.of(value) })),
  ].map(ops.constant);
  const layerOf = (name: string): T[] => kernelAndBias(backbone.weights, name).map(ops.constant);

  function dense(name: string, tokens: T): T {
    const [kernel, bias] = layerOf(name);
    return ops.add(ops.product(tokens, kernel), bias);
  }

  function normalised(tokens: T): T {
    const centred = ops.subtract(tokens, ops.mean(tokens, 1));
    return ops.multiply(centred, ops.inverseRoot(ops.add(ops.mean(ops.multiply(centred, centred), 1), small)));
  }

  function attention(name: string, tokens: T): T {
    const byHead = (part: string, order: number[], shape: number[]): T =>
      ops.reshape(
        ops.transpose(ops.reshape(dense(`${name}.${part}`, tokens), [-1, count, heads, headChannels]), order),
        [-1, ...shape],
      );
    const [queries, values] = ['query', 'value'].map((part) => byHead(part, [0, 2, 1, 3], [count, headChannels]));
    const shares = ops.softmax(ops.product(queries, byHead('key', [0, 2, 3, 1], [headChannels, count])));
    const mixed = ops.reshape(ops.product(shares, values), [-1, heads, count, headChannels]);
    return dense(`${name}.output`, ops.reshape(ops.transpose(mixed, [0, 2, 1, 3]), [-1, channels]));
  }

  function perceptron(name: string, tokens: T): T {
    const hidden = dense(`${name}.expand`, tokens);
    const halved = ops.multiply(hidden, half);
    return dense(`${name}.project`, ops.add(halved, ops.multiply(halved, ops.erf(ops.multiply(hidden, toErf)))));
  }

  /** A row for each token of each picture. */
  function embedded(pictures: T): T {
    const cut = ops.transpose(ops.reshape(pictures, [-1, PATCH, columns, 3 * PATCH]), [0, 2, 1, 3]);
    const flat = ops.product(ops.reshape(cut, [-1, 3 * PATCH ** 2]), ops.constant(backbone.weights['patches.kernel']));
    return ops.reshape(ops.add(ops.withZeroRow(ops.reshape(flat, [-1, patches, channels])), start), [-1, channels]);
  }

  function tokens(pictures: T): T[] {
    const [gain, shift] = layerOf('norm');
    let stream = ops.scoped(() => embedded(pictures));
    let normal = ops.scoped(() => normalised(stream));
    return range(layers).map((layer) => {
      stream = ops.scoped(() => {
        const attended = ops.add(stream, attention(`layer${layer}`, normal));
        return ops.add(attended, perceptron(`layer${layer}`, normalised(attended)));
      });
      normal = ops.scoped(() => normalised(stream));
      return ops.scoped(() => ops.reshape(ops.add(ops.multiply(normal, gain), shift), [-1, count, channels]));
    });
  }

  const pooled = (each: T): T[] =>
    [ops.rows(each, 0, 1), ops.mean(ops.rows(each, 1, patches), 1)].map((part) => ops.reshape(part, [-1, channels]));
  return { tokens, features: (pictures) => ops.join(tokens(pictures).flatMap(pooled)) };
}
