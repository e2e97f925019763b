/** Writes a model as a plain TensorFlow.js graph model. */
import type { Weight } from '../../models/weights';
import { joinedBytes } from '../../math/numbers';
import type { Entries } from '../zip/write';
import type { Graph, GraphWriter } from './graph';

/** Where `@tensorflow-models/mobilenet` reads a version 2 network's embedding. Ours is the features. */
const EMBEDDING = 'module_apply_default/MobilenetV2/Logits/AvgPool';
const WEIGHTS = { model: 'weights.bin', finder: 'finder.bin' };

function shapeOf(sides: readonly number[]): { dim: { size: string }[] } {
  return { dim: sides.map((side) => ({ size: String(side) })) };
}

export function writeTfjs({ name: graphName, input: { width, height }, outputs, write }: Graph): Entries {
  // The signature names it alone, so that `predict` gives one tensor.
  const [output] = outputs;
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
  const ints = (...values: number[]): string => constant([values.length], Int32Array.from(values));
  const concat = (inputs: readonly string[], axis: number): string =>
    node('ConcatV2', [...inputs, constant([], Int32Array.of(axis))], { N: { i: String(inputs.length) } });

  const mean = (tensor: string, ...axes: number[]): string =>
    node('Mean', [tensor, ints(...axes)], { keep_dims: { b: true } });

  const writer: GraphWriter = {
    constant: floats,
    add: (one, other) => node('AddV2', [one, other]),
    subtract: (one, other) => node('Sub', [one, other]),
    multiply: (one, other) => node('Mul', [one, other]),
    product: (one, other) => node('BatchMatMulV2', [one, other]),
    reshape: (tensor, shape) => node('Reshape', [tensor, ints(...shape)]),
    transpose: (tensor, order) => node('Transpose', [tensor, ints(...order)]),
    mean,
    inverseRoot: (tensor) => node('Rsqrt', [tensor]),
    erf: (tensor) => node('Erf', [tensor]),
    softmax: (tensor) => node('Softmax', [tensor]),
    rows: (tensor, start, count) => node('Slice', [tensor, ints(0, start, 0), ints(-1, count, -1)]),
    withZeroRow: (tensor) => node('Pad', [tensor, constant([3, 2], Int32Array.of(0, 0, 1, 0, 0, 0))]),
    join: (matrices) => (matrices.length > 1 ? concat(matrices, 1) : matrices[0]),
    scoped: (work) => work(),

    resize: (pictures, size) =>
      node('Round', [
        node('ResizeBilinear', [pictures, ints(size.height, size.width)], { half_pixel_centers: { b: true } }),
      ]),
    withMirrors: (pictures) => concat([pictures, node('ReverseV2', [pictures, ints(2)])], 0),
    asMaps: (pictures) => pictures,
    asPictures: (maps) => maps,
    enlarged: (half, maps) =>
      node('ResizeBilinear', [half, node('Slice', [node('Shape', [maps]), ints(1), ints(2)])], {
        half_pixel_centers: { b: true },
      }),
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
    pool: (maps) => mean(maps, 1, 2),
    root: (tensor) => node('Sqrt', [tensor]),
  };
  // Any size is let in, as @tensorflow-models/mobilenet always gives 224 × 224.
  const anySize = { dtype: { type: 'DT_FLOAT' }, shape: { shape: shapeOf([-1, -1, -1, 3]) } };
  const { features, results } = write(writer, node('Placeholder', [], anySize, 'image'));
  if (features) node('Identity', [features()], {}, EMBEDDING);
  results.forEach((result, i) => node('Identity', [result], {}, outputs[i].name));

  const port = (name: string, sides: number[]): object => ({
    [name]: { name: `${name}:0`, dtype: 'DT_FLOAT', tensorShape: shapeOf(sides) },
  });
  const model = {
    format: 'graph-model',
    generatedBy: 'Rung',
    signature: { inputs: port('image', [-1, height, width, 3]), outputs: port(output.name, [-1, ...output.sides]) },
    modelTopology: { node: nodes, library: {}, versions: {} },
    weightsManifest: [{ paths: [WEIGHTS[graphName]], weights: specs }],
  };
  return { [`${graphName}.json`]: JSON.stringify(model), [WEIGHTS[graphName]]: joinedBytes(parts) };
}
