/** A model as one graph, from RGB bytes to the score after φ, for any format that can write these few operations. */
import { BLOCKS, type Weight, type Weights } from '../../models/mobilenet-v2';
import type { Size } from '../../math/types';
import { phiLayer } from '../../math/phi';
import type { ModelFile } from '../model-file';

export interface Convolution {
  readonly kernel: Weight;
  readonly bias: Weight;
  readonly stride: number;
  readonly relu6: boolean;
  /** The size of its input. */
  readonly size: Size;
}

/** Each operation takes and gives the names of tensors. */
export interface GraphWriter {
  /** The graph's input, [pictures, height, width, 3] from 0 to 255, as maps in [−1, 1]. */
  input(size: Size): string;
  /** The pictures, followed by their mirror images. */
  withMirrors(maps: string): string;
  convolve(maps: string, convolution: Convolution): string;
  add(one: string, other: string): string;
  /** The channel means of several maps, side by side. */
  pool(maps: readonly string[]): string;
  /** The mean of the first half of the rows and the second. */
  foldMirrors(rows: string, columns: number): string;
  /** rows · kernel + bias, where the kernel is [inputs, outputs]. */
  dense(rows: string, kernel: Weight, bias: Weight, relu: boolean): string;
}

function weight(values: ArrayLike<number>, ...shape: number[]): Weight {
  return { shape, values: Float32Array.from(values) };
}

/** Gives the names of the features, [pictures, 7136], and of the score, [pictures, 1]. */
export function writeGraph(
  writer: GraphWriter,
  { manifest, head }: ModelFile,
  weights: Weights,
): { features: string; score: string } {
  const { mirrored } = manifest.preprocessing;
  let size: Size = manifest.preprocessing;
  const layer = (maps: string, name: string, stride = 1): string => {
    const [kernel, bias] = [weights[`${name}.kernel`], weights[`${name}.bias`]];
    const result = writer.convolve(maps, { kernel, bias, stride, relu6: !name.endsWith('project'), size });
    size = { width: Math.ceil(size.width / stride), height: Math.ceil(size.height / stride) };
    return result;
  };

  let maps = mirrored ? writer.withMirrors(writer.input(size)) : writer.input(size);
  const hidden = BLOCKS.map(({ stride, residual }, index) => {
    const expanded = index === 0 ? layer(maps, 'stem', 2) : layer(maps, `block${index}.expand`);
    const filtered = layer(expanded, `block${index}.depthwise`, stride);
    if (index < BLOCKS.length - 1) {
      const projected = layer(filtered, `block${index}.project`);
      maps = residual ? writer.add(maps, projected) : projected;
    }
    return filtered;
  });
  const features = mirrored ? writer.foldMirrors(writer.pool(hidden), head.kernel.length) : writer.pool(hidden);

  const raw = writer.dense(features, weight(head.kernel, head.kernel.length, 1), weight([head.bias], 1), false);
  const { inputs, offsets, outputs, bias } = phiLayer(manifest.thresholds);
  const bent = writer.dense(raw, weight(inputs, 1, inputs.length), weight(offsets, offsets.length), true);
  return { features, score: writer.dense(bent, weight(outputs, outputs.length, 1), weight([bias], 1), false) };
}
