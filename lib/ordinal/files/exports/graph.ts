/** A model as one graph, from RGB bytes to the score after φ, for any format that can write these few operations. */
import { architectureOf, type OwnBackbone } from '../../models/backbone';
import { mapSizes, strideOf } from '../../models/graph';
import { kernelAndBias, type Weight } from '../../models/weights';
import type { Size } from '../../math/types';
import { phiLayer } from '../../math/phi';
import type { ModelFile } from '../model-file';

export interface Convolution {
  readonly kernel: Weight;
  readonly bias: Weight;
  readonly stride: number;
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
  relu(maps: string): string;
  relu6(maps: string): string;
  add(one: string, other: string): string;
  /** The channel means of several maps, side by side. */
  pool(maps: readonly string[]): string;
  /** The mean of the first half of the rows and the second. */
  foldMirrors(rows: string, columns: number): string;
  /** rows · kernel + bias, where the kernel is [inputs, outputs]. */
  dense(rows: string, kernel: Weight, bias: Weight): string;
}

function weight(values: ArrayLike<number>, ...shape: number[]): Weight {
  return { shape, values: Float32Array.from(values) };
}

/** Gives the names of the features, [pictures, features], and of the score, [pictures, 1]. */
export function writeGraph(
  writer: GraphWriter,
  { manifest, head }: ModelFile,
  backbone: OwnBackbone,
): { features: string; score: string } {
  const { preprocessing } = manifest;
  const architecture = architectureOf(backbone);
  const sizes = mapSizes(architecture, preprocessing);
  const input = writer.input(preprocessing);
  const maps = [preprocessing.mirrored ? writer.withMirrors(input) : input];
  for (const layer of architecture.layers) {
    const [[from, shortcut], [kernel, bias]] = [layer.inputs, kernelAndBias(backbone.weights, layer.weights)];
    const convolved = writer.convolve(maps[from], { kernel, bias, stride: strideOf(layer), size: sizes[from] });
    const sum = layer.inputs.length > 1 ? writer.add(maps[shortcut], convolved) : convolved;
    maps[layer.output] = layer.relu ? writer[layer.relu === 6 ? 'relu6' : 'relu'](sum) : sum;
  }
  const means = writer.pool(architecture.layers.filter(({ pooled }) => pooled).map(({ output }) => maps[output]));
  const features = preprocessing.mirrored ? writer.foldMirrors(means, head.kernel.length) : means;

  const raw = writer.dense(features, weight(head.kernel, head.kernel.length, 1), weight([head.bias], 1));
  const { inputs, offsets, outputs, bias } = phiLayer(manifest.thresholds);
  const bent = writer.relu(writer.dense(raw, weight(inputs, 1, inputs.length), weight(offsets, offsets.length)));
  return { features, score: writer.dense(bent, weight(outputs, outputs.length, 1), weight([bias], 1)) };
}
