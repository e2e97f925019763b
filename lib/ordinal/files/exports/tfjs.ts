/** Writes a model as a plain TensorFlow.js graph model. */
import type { OwnBackbone } from '../../models/backbone';
import type { Weight } from '../../models/weights';
import { joinedBytes } from '../../math/numbers';
import type { Entries } from '../zip/write';
import type { ModelFile } from '../model-file';
import { writeGraph, type GraphWriter } from './graph';

/** Where `@tensorflow-models/mobilenet` reads a version 2 network's embedding. Ours is the features. */
const EMBEDDING = 'module_apply_default/MobilenetV2/Logits/AvgPool';
const WEIGHTS = 'weights.bin';

function shapeOf(sides: readonly number[]): { dim: { size: string }[] } {
  return { dim: sides.map((side) => ({ size: String(side) })) };
}

export function writeTfjs(file: ModelFile, backbone: OwnBackbone): Entries {
  const nodes: object[] = [];
  const specs: { name: string; shape: readonly number[]; dtype: string }[] = [];
  const parts: (Float32Array | Int32Array)[] = [];
  const node = (op: string, input: readonly string[], attr: object = {}, name = `${op}${nodes.length}`): string => {
    nodes.push({ name, op, input, attr });
    return name;
  };
  const constant = (shape: readonly number[], values: Float32Array | Int32Array): string => {
    const name = node('Const', []);
    specs.push({ name, shape, dtype: values instanceof Float32Array ? 'float32' : 'int32' });
    parts.push(values);
    return name;
  };
  const floats = ({ shape, values }: Weight): string => constant(shape, values);
  const scalar = (value: number): string => constant([], Float32Array.of(value));
  const ints = (...values: number[]): string => constant([values.length], Int32Array.from(values));
  const concat = (inputs: readonly string[], axis: number): string =>
    node('ConcatV2', [...inputs, constant([], Int32Array.of(axis))], { N: { i: String(inputs.length) } });

  const { width, height } = file.manifest.preprocessing;
  const writer: GraphWriter = {
    input() {
      // Any size is let in, as @tensorflow-models/mobilenet always gives 224 × 224.
      const image = node(
        'Placeholder',
        [],
        { dtype: { type: 'DT_FLOAT' }, shape: { shape: shapeOf([-1, -1, -1, 3]) } },
        'image',
      );
      return node('Sub', [node('RealDiv', [image, scalar(127.5)]), scalar(1)]);
    },
    withMirrors: (maps) => concat([maps, node('ReverseV2', [maps, ints(2)])], 0),
    convolve(maps, { kernel: { shape, values }, bias, stride }) {
      const depthwise = shape.length === 3;
      const kernel = constant(depthwise ? [...shape, 1] : [1, 1, ...shape].slice(-4), values);
      const list = (step: number): object => ({ list: { i: [1, step, step, 1].map(String) } });
      const window = {
        strides: list(stride),
        dilations: list(1),
        padding: { s: btoa('SAME') },
        data_format: { s: btoa('NHWC') },
      };
      return node('BiasAdd', [
        node(depthwise ? 'DepthwiseConv2dNative' : 'Conv2D', [maps, kernel], window),
        floats(bias),
      ]);
    },
    relu: (maps) => node('Relu', [maps]),
    relu6: (maps) => node('Relu6', [maps]),
    add: (one, other) => node('AddV2', [one, other]),
    pool: (maps) =>
      concat(
        maps.map((each) => node('Mean', [each, ints(1, 2)])),
        1,
      ),
    foldMirrors: (rows, columns) => node('Mean', [node('Reshape', [rows, ints(2, -1, columns)]), ints(0)]),
    dense: (rows, kernel, bias) => node('BiasAdd', [node('MatMul', [rows, floats(kernel)]), floats(bias)]),
  };
  const { features, score } = writeGraph(writer, file, backbone);
  node('Reshape', [features, ints(-1, 1, 1, file.head.kernel.length)], {}, EMBEDDING);
  node('Identity', [score], {}, 'score');

  const port = (name: string, sides: number[]): object => ({
    [name]: { name: `${name}:0`, dtype: 'DT_FLOAT', tensorShape: shapeOf(sides) },
  });
  const model = {
    format: 'graph-model',
    generatedBy: 'Rung',
    signature: { inputs: port('image', [-1, height, width, 3]), outputs: port('score', [-1, 1]) },
    modelTopology: { node: nodes, library: {}, versions: {} },
    weightsManifest: [{ paths: [WEIGHTS], weights: specs }],
  };
  return { 'model.json': JSON.stringify(model), [WEIGHTS]: joinedBytes(parts) };
}
