/** Writes a model as ONNX, opset 13. Field numbers are those of onnx.proto. */
import { PbfWriter } from 'pbf';
import { paddingBefore } from '../../math/numbers';
import type { Weight } from '../../models/weights';
import type { Graph, GraphWriter } from './graph';

/** A protocol buffer message, by field number. A list is a field that repeats. */
interface Message {
  readonly [field: number]: Field | readonly Field[];
}
type Field = number | string | Uint8Array | Message;

const IR_VERSION = 7;
const OPSET = 13;
const FLOAT = 1;
const INT64 = 7;
const INT_ATTRIBUTE = 2;
const STRING_ATTRIBUTE = 3;
const INTS_ATTRIBUTE = 7;
const WIDTH_AXIS = 2;
const CHANNELS_FIRST = [0, 3, 1, 2];
const CHANNELS_LAST = [0, 2, 3, 1];

function encode(message: Message, pbf: PbfWriter): void {
  for (const [key, values] of Object.entries(message)) {
    const field = Number(key);
    for (const value of [values].flat() as Field[]) {
      if (typeof value === 'number') pbf.writeVarintField(field, value);
      else if (typeof value === 'string') pbf.writeStringField(field, value);
      else if (value instanceof Uint8Array) pbf.writeBytesField(field, value);
      else pbf.writeMessage(field, encode, value);
    }
  }
}

/** A float tensor at the graph's edge, whose first axis counts the pictures. */
function port(name: string, sides: readonly number[]): Message {
  const shape = {
    1: [{ 2: 'pictures' }, ...sides.map((side, axis): Message => (side < 0 ? { 2: `${name}${axis}` } : { 1: side }))],
  };
  return { 1: name, 2: { 1: { 1: FLOAT, 2: shape } } };
}

type Attribute = number | string | readonly number[];

function attributeOf([name, value]: [string, Attribute]): Message {
  if (typeof value === 'object') return { 1: name, 8: value, 20: INTS_ATTRIBUTE };
  if (typeof value === 'string') return { 1: name, 4: value, 20: STRING_ATTRIBUTE };
  return { 1: name, 3: value, 20: INT_ATTRIBUTE };
}

function windowOf(shape: readonly number[]): number {
  return shape.length === 2 ? 1 : shape[0];
}

/** From [row, column, input, filter], with sides of 1 left out, to [filter, input, row, column]. */
function filtersFirst({ shape, values }: Weight): Weight {
  const filters = shape[shape.length - 1];
  const side = windowOf(shape);
  const taps = side * side;
  const inputs = values.length / filters / taps;
  const moved = values.map(
    (_, i) => values[((i % taps) * inputs + (Math.floor(i / taps) % inputs)) * filters + Math.floor(i / taps / inputs)],
  );
  return { shape: [filters, inputs, side, side], values: moved };
}

export function writeOnnx({ input, outputs, write }: Graph, description: string): Uint8Array<ArrayBuffer> {
  const nodes: Message[] = [];
  const constants: Message[] = [];
  const constant = (shape: readonly number[], values: Float32Array | BigInt64Array): string => {
    const name = `constant${constants.length}`;
    const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    constants.push({ 1: shape, 2: values instanceof Float32Array ? FLOAT : INT64, 8: name, 9: bytes });
    return name;
  };
  const floats = ({ shape, values }: Weight): string => constant(shape, values);
  const scalar = (value: number): string => constant([], Float32Array.of(value));
  const ints = (...values: number[]): string => constant([values.length], BigInt64Array.from(values, BigInt));
  const node = (
    type: string,
    inputs: readonly string[],
    attributes: Record<string, Attribute> = {},
    output = `${type}${nodes.length}`,
  ): string => {
    nodes.push({ 1: inputs, 2: output, 4: type, 5: Object.entries(attributes).map(attributeOf) });
    return output;
  };

  const zero = scalar(0);
  const six = scalar(6);
  const transpose: GraphWriter['transpose'] = (tensor, perm) => node('Transpose', [tensor], { perm });
  const writer: GraphWriter = {
    constant: floats,
    add: (one, other) => node('Add', [one, other]),
    subtract: (one, other) => node('Sub', [one, other]),
    multiply: (one, other) => node('Mul', [one, other]),
    product: (one, other) => node('MatMul', [one, other]),
    reshape: (tensor, shape) => node('Reshape', [tensor, ints(...shape)]),
    transpose,
    mean: (tensor, axis) => node('ReduceMean', [tensor], { axes: [axis] }),
    inverseRoot: (tensor) => node('Reciprocal', [node('Sqrt', [tensor])]),
    erf: (tensor) => node('Erf', [tensor]),
    softmax: (tensor) => node('Softmax', [tensor]),
    rows: (tensor, start, count) => node('Slice', [tensor, ints(start), ints(start + count), ints(1)]),
    withZeroRow: (tensor) => node('Pad', [tensor, ints(0, 1, 0, 0, 0, 0)]),
    join: (matrices) => node('Concat', matrices, { axis: 1 }),
    scoped: (work) => work(),

    resize(pictures, { width, height }) {
      const maps = transpose(pictures, CHANNELS_FIRST);
      const count = node('Slice', [node('Shape', [maps]), ints(0), ints(1)]);
      const sizes = node('Concat', [count, ints(3, height, width)], { axis: 0 });
      return transpose(node('Round', [node('Resize', [maps, '', '', sizes], { mode: 'linear' })]), CHANNELS_LAST);
    },
    withMirrors: (pictures) =>
      node('Concat', [pictures, node('Slice', [pictures, ints(-1), ints(-(2 ** 31)), ints(WIDTH_AXIS), ints(-1)])], {
        axis: 0,
      }),
    asMaps: (pictures) => transpose(pictures, CHANNELS_FIRST),
    asPictures: (maps) => transpose(maps, CHANNELS_LAST),
    enlarged: (half) => node('Resize', [half, '', constant([4], Float32Array.of(1, 1, 2, 2))], { mode: 'linear' }),
    convolve(maps, { kernel, bias, stride, size }) {
      const window = windowOf(kernel.shape);
      const before = [size.height, size.width].map((side) => paddingBefore(side, stride, window));
      return node('Conv', [maps, floats(filtersFirst(kernel)), floats(bias)], {
        group: kernel.shape.length === 3 ? bias.values.length : 1,
        strides: [stride, stride],
        pads: [...before, window >> 1, window >> 1],
      });
    },
    relu: (maps) => node('Relu', [maps]),
    relu6: (maps) => node('Clip', [maps, zero, six]),
    pool: (maps) => node('GlobalAveragePool', [maps]),
    root: (tensor) => node('Sqrt', [tensor]),
  };
  write(writer, 'image').results.forEach((result, i) => node('Identity', [result], {}, outputs[i].name));

  const { width, height } = input;
  const graph = {
    1: nodes,
    2: 'rung',
    5: constants,
    11: port('image', [height, width, 3]),
    12: outputs.map(({ name, sides }) => port(name, sides)),
  };
  const pbf = new PbfWriter();
  encode({ 1: IR_VERSION, 2: 'Rung', 7: graph, 8: { 2: OPSET }, 14: { 1: 'rung', 2: description } }, pbf);
  return new Uint8Array(pbf.finish());
}
