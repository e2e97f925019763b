/** Reads the main graph of a TFLite file. Field numbers are those of TensorFlow Lite's schema.fbs. */
import { ByteBuffer } from 'flatbuffers';
import type { Weight } from '../../lib/ordinal/models/weights';
import { weightOf } from '../../lib/ordinal/files/safetensors';

export const OPCODE = {
  add: 0,
  concatenation: 2,
  conv: 3,
  depthwise: 4,
  dequantize: 6,
  maxPool: 17,
  relu: 19,
  reshape: 22,
  resizeBilinear: 23,
  pad: 34,
} as const;

/** A FlatBuffers table, read by field number. */
export class Table {
  constructor(
    private readonly buffer: ByteBuffer,
    private readonly position: number,
  ) {}

  private read<T>(field: number, absent: T, present: (at: number) => T): T {
    const offset = this.buffer.__offset(this.position, 4 + 2 * field);
    return offset === 0 ? absent : present(this.position + offset);
  }

  private list<T>(field: number, item: (at: number) => T): T[] {
    return this.read(field, [], (at) =>
      Array.from({ length: this.buffer.__vector_len(at) }, (_, i) => item(this.buffer.__vector(at) + 4 * i)),
    );
  }

  byte(field: number): number {
    return this.read(field, 0, (at) => this.buffer.readInt8(at));
  }

  int(field: number): number {
    return this.read(field, 0, (at) => this.buffer.readInt32(at));
  }

  ints(field: number): number[] {
    return this.list(field, (at) => this.buffer.readInt32(at));
  }

  bytes(field: number): Uint8Array {
    return this.read(field, new Uint8Array(0) as Uint8Array, (at) => {
      const start = this.buffer.__vector(at);
      return this.buffer.bytes().subarray(start, start + this.buffer.__vector_len(at));
    });
  }

  table(field: number): Table | undefined {
    return this.read<Table | undefined>(field, undefined, (at) => new Table(this.buffer, this.buffer.__indirect(at)));
  }

  tables(field: number): Table[] {
    return this.list(field, (at) => new Table(this.buffer, this.buffer.__indirect(at)));
  }
}

export interface Operator {
  readonly code: number;
  readonly inputs: readonly number[];
  readonly output: number;
  readonly options: Table | undefined;
}

export interface Tflite {
  readonly input: number;
  readonly outputs: readonly number[];
  /** Without the operators that only widen float16 weights. */
  readonly operators: readonly Operator[];
  shape(tensor: number): number[];
  floats(tensor: number): Float32Array;
  ints(tensor: number): number[];
}

export function readTflite(bytes: Uint8Array): Tflite {
  const buffer = new ByteBuffer(bytes);
  if (!buffer.__has_identifier('TFL3')) throw new Error('This is no TFLite file.');
  const model = new Table(buffer, buffer.__indirect(0));
  const codes = model.tables(1).map((code) => Math.max(code.byte(0), code.int(3)));
  const buffers = model.tables(4);
  const [graph] = model.tables(2);
  const tensors = graph.tables(0);
  const operators = graph.tables(3).map((operator) => ({
    code: codes[operator.int(0)],
    inputs: operator.ints(1),
    output: operator.ints(2)[0],
    options: operator.table(4),
  }));
  const widened = new Map(operators.filter((o) => o.code === OPCODE.dequantize).map((o) => [o.output, o.inputs[0]]));
  const data = (tensor: number): Uint8Array => buffers[tensors[tensor].int(2)].bytes(0);
  return {
    input: graph.ints(1)[0],
    outputs: graph.ints(2),
    operators: operators.filter(({ code }) => code !== OPCODE.dequantize),
    shape: (tensor) => tensors[tensor].ints(0),
    floats: (tensor) => weightOf(data(widened.get(tensor) ?? tensor), widened.has(tensor) ? 'F16' : 'F32', []).values,
    ints: (tensor) => [...new Int32Array(new Uint8Array(data(tensor)).buffer)],
  };
}

/** A convolution's weights in TensorFlow's layout: [height, width, in, out], or [height, width, channels]. */
export function convolutionWeights(model: Tflite, { code, inputs }: Operator): { kernel: Weight; bias: Weight } {
  const [outputs, height, width, channels] = model.shape(inputs[1]);
  const stored = model.floats(inputs[1]);
  const bias = { shape: model.shape(inputs[2]), values: model.floats(inputs[2]) };
  if (code === OPCODE.depthwise) return { kernel: { shape: [height, width, channels], values: stored }, bias };
  const taps = height * width * channels;
  const values = stored.map((_, i) => stored[(i % outputs) * taps + Math.floor(i / outputs)]);
  return { kernel: { shape: [height, width, channels, outputs], values }, bias };
}
