/** A model as a graph from RGB bytes to the score after φ, and one for its finder, for any format that can write these few operations. */
import { refuse } from '../../math/errors';
import { sameSize } from '../../math/numbers';
import { phiLayer } from '../../math/phi';
import { FARTHEST, type Standard } from '../../math/standardise';
import type { Size } from '../../math/types';
import {
  architectureOf,
  capabilitiesOf,
  featureCountOf,
  isOwn,
  TFJS_KIND,
  type OwnBackbone,
  type Part,
} from '../../models/backbone';
import { dinoNetwork } from '../../models/dinov2';
import { mapSizes, strideOf, type Layer } from '../../models/graph';
import { CELL_NUMBERS, finderLayers, type ObjectModel } from '../../models/object-network';
import type { Operations } from '../../models/operations';
import { kernelAndBias, type Weight, type Weights } from '../../models/weights';
import type { ModelFile } from '../model-file';

export interface Convolution {
  readonly kernel: Weight;
  readonly bias: Weight;
  readonly stride: number;
  /** The size of its input. */
  readonly size: Size;
}

/** Each operation takes and gives the names of tensors. */
export interface GraphWriter extends Operations<string> {
  /** Resizes [pictures, height, width, 3]. They are sampled bilinearly at the pixels' centres, and rounded. */
  resize(pictures: string, size: Size): string;
  /** The pictures, followed by their mirror images. */
  withMirrors(pictures: string): string;
  /** The pictures in the layout that `convolve` and `pool` take. */
  asMaps(pictures: string): string;
  /** The reverse of `asMaps`. */
  asPictures(maps: string): string;
  /** `half` at the size of `maps`, which is twice its own, sampled bilinearly. */
  enlarged(half: string, maps: string): string;
  convolve(maps: string, convolution: Convolution): string;
  relu(maps: string): string;
  relu6(maps: string): string;
  /** The channel means, as maps of one pixel. */
  pool(maps: string): string;
  root(tensor: string): string;
}

function weight(values: ArrayLike<number>, ...shape: number[]): Weight {
  return { shape, values: Float32Array.from(values) };
}

/** Bytes become [−1, 1]. */
function centred(writer: GraphWriter, bytes: string): string {
  const [toUnit, one] = [1 / 127.5, 1].map((value) => writer.constant(weight([value])));
  return writer.subtract(writer.multiply(bytes, toUnit), one);
}

/** Each layer's output, by its number. `sizeOf` need only be right in whether the sides are even. */
function mapsOf(
  writer: GraphWriter,
  pictures: string,
  layers: readonly Layer[],
  weights: Weights,
  sizeOf: (map: number) => Size,
): string[] {
  const maps = [writer.asMaps(pictures)];
  for (const layer of layers) {
    const [from, other] = layer.inputs;
    if (!('weights' in layer)) {
      maps[layer.output] = writer.add(maps[from], writer.enlarged(maps[other], maps[from]));
      continue;
    }
    const [kernel, bias] = kernelAndBias(weights, layer.weights);
    const convolved = writer.convolve(maps[from], { kernel, bias, stride: strideOf(layer), size: sizeOf(from) });
    const sum = layer.inputs.length > 1 ? writer.add(maps[other], convolved) : convolved;
    maps[layer.output] = layer.relu ? writer[layer.relu === 6 ? 'relu6' : 'relu'](sum) : sum;
  }
  return maps;
}

function convolutionalFeatures(writer: GraphWriter, pictures: string, backbone: OwnBackbone, part: Part): string {
  const architecture = architectureOf(backbone);
  const sizes = mapSizes(architecture, part);
  const maps = mapsOf(writer, pictures, architecture.layers, backbone.weights, (map) => sizes[map]);
  const pooled = architecture.layers.filter((layer) => layer.pooled).map(({ output }) => maps[output]);
  const squaredDeviations = (map: string): string => {
    const away = writer.subtract(map, writer.pool(map));
    return writer.multiply(away, away);
  };
  const means = (part.deviations ? pooled.map(squaredDeviations) : pooled).map(writer.pool);
  const channels = capabilitiesOf(backbone).featureGroups;
  const features = writer.join(means.map((each, i) => writer.reshape(each, [-1, channels[i]])));
  return part.deviations ? writer.root(features) : features;
}

function networkFeatures(writer: GraphWriter, pictures: string, part: Part): string {
  const { backbone } = part;
  if (backbone.kind === TFJS_KIND) {
    const way = 'Train on the built-in backbone to export a graph';
    refuse(`A model on a TensorFlow.js MobileNet exports as .rung only. ${way}.`);
  }
  return isOwn(backbone)
    ? convolutionalFeatures(writer, pictures, backbone, part)
    : dinoNetwork(writer, backbone, part).features(pictures);
}

function partFeatures(writer: GraphWriter, image: string, input: Size, part: Part): string {
  const { backbone, mirrored } = part;
  // A MobileNet takes any size that a caller gives in place of the input's, and DINOv2 only its own.
  const bytes = isOwn(backbone) && sameSize(part, input) ? image : writer.resize(image, part);
  const plain = centred(writer, bytes);
  const features = networkFeatures(writer, mirrored ? writer.withMirrors(plain) : plain, part);
  if (!mirrored) return features;
  const count = featureCountOf(backbone);
  return writer.reshape(writer.mean(writer.reshape(features, [2, -1, count]), 0), [-1, count]);
}

/** A graph from `image`, which is [pictures, height, width, 3] from 0 to 255. A side of −1 is free. */
export interface Graph {
  /** Of its files. */
  readonly name: 'model' | 'finder';
  readonly input: Size;
  /** The main one comes first. */
  readonly outputs: readonly { readonly name: string; readonly sides: readonly number[] }[];
  /** Gives the names of the outputs, and of the features if it has some: [pictures, 1, 1, features]. */
  write(writer: GraphWriter, image: string): { results: string[]; features?: () => string };
}

/** As `distanceOf`. Two ReLU6s give a size that stops at 6. */
function distanceFrom(writer: GraphWriter, features: string, { mean, deviation }: Standard): string {
  const { length } = mean;
  const away = writer.subtract(features, writer.constant(weight(mean, length)));
  const [up, down] = [6, -6].map((top) =>
    writer.relu6(
      writer.multiply(
        away,
        writer.constant(
          weight(
            deviation.map((each) => top / FARTHEST / each),
            length,
          ),
        ),
      ),
    ),
  );
  return writer.multiply(writer.mean(writer.add(up, down), 1), writer.constant(weight([FARTHEST / 6])));
}

function scoreGraph({ manifest, parts, head, standard, places = [] }: ModelFile): Graph {
  const standards = [standard, ...places.map((place) => place.standard)];
  function write(writer: GraphWriter, image: string): ReturnType<Graph['write']> {
    const features = writer.join(parts.map((part) => partFeatures(writer, image, manifest.preprocessing, part)));
    const dense = (rows: string, kernel: Weight, bias: Weight): string =>
      writer.add(writer.product(rows, writer.constant(kernel)), writer.constant(bias));
    const raw = dense(features, weight(head.kernel, head.kernel.length, 1), weight([head.bias], 1));
    const { inputs, offsets, outputs, bias } = phiLayer(manifest.thresholds);
    const bent = writer.relu(dense(raw, weight(inputs, 1, inputs.length), weight(offsets, offsets.length)));
    return {
      results: [
        dense(bent, weight(outputs, outputs.length, 1), weight([bias], 1)),
        writer.join(standards.map((each) => distanceFrom(writer, features, each))),
      ],
      features: () => writer.reshape(features, [-1, 1, 1, head.kernel.length]),
    };
  }
  return {
    name: 'model',
    input: manifest.preprocessing,
    outputs: [
      { name: 'score', sides: [1] },
      { name: 'distances', sides: [standards.length] },
    ],
    write,
  };
}

function finderGraph({ backbone, weights, side }: ObjectModel): Graph {
  function write(writer: GraphWriter, image: string): ReturnType<Graph['write']> {
    const all = { ...backbone.weights, ...weights };
    const maps = mapsOf(writer, centred(writer, image), finderLayers(backbone), all, () => ({
      width: side,
      height: side,
    }));
    return { results: [writer.asPictures(maps[maps.length - 1])] };
  }
  return {
    name: 'finder',
    input: { width: -1, height: -1 },
    outputs: [{ name: 'cells', sides: [-1, -1, CELL_NUMBERS] }],
    write,
  };
}

/** One part's network alone, as an `Extractor` runs it: its `image` is from −1 to 1. */
export function featureGraph(part: Part): Graph {
  return {
    name: 'model',
    input: part,
    outputs: [{ name: 'features', sides: [featureCountOf(part.backbone)] }],
    write: (writer, image) => ({ results: [networkFeatures(writer, image, part)] }),
  };
}

export function graphsOf(file: ModelFile): Graph[] {
  return [scoreGraph(file), ...(file.finder ? [finderGraph(file.finder)] : [])];
}
