/** Turns a BlazeFace TFLite file into our graph and its weights, with all that can be fused into a convolution. */
import { GEOMETRY, type DetectorGraph, type Output } from '../../lib/ordinal/models/detector';
import type { Layer } from '../../lib/ordinal/models/graph';
import type { Weight } from '../../lib/ordinal/models/weights';
import { inQuads, joined, range, withRowLength } from '../../lib/ordinal/math/numbers';
import type { WeightFile } from '../../lib/ordinal/files/safetensors';
import { convolutionWeights, OPCODE, type Operator, type Tflite } from './tflite';

const FUSED_RELU = 1;

type Convolution = ReturnType<typeof convolutionWeights>;

/** Two 1×1 convolutions of one map as one, with the outputs of the first before those of the second. */
function sideBySide(...parts: [Convolution, Convolution]): Convolution {
  const inputs = parts[0].kernel.shape[2];
  const bias = joined(parts.map((part) => part.bias.values));
  const row = (input: number): Float32Array[] =>
    parts.map(({ kernel: { shape, values } }) => values.subarray(input * shape[3], (input + 1) * shape[3]));
  return {
    kernel: { shape: [1, 1, inputs, bias.length], values: joined(range(inputs).flatMap(row)) },
    bias: { shape: [bias.length], values: bias },
  };
}

/** The kernel as a matrix, with zeros that bring the channels of every map to a multiple of four. */
function padded({ kernel, bias }: Convolution, kind: Layer['kind']): Convolution {
  const outputs = bias.values.length;
  const rows = kernel.values.length / outputs;
  const shape = [kind === 'pointwise' ? inQuads(rows) : rows, inQuads(outputs)];
  const widened = withRowLength(kernel.values, outputs, shape[1]);
  return {
    kernel: { shape, values: withRowLength(widened, widened.length, shape[0] * shape[1]) },
    bias: { shape: [shape[1]], values: withRowLength(bias.values, outputs, shape[1]) },
  };
}

class Importer {
  private readonly nodes = new Map<number, Layer>();
  private readonly convolutions = new Map<number, Convolution>();
  /** A tensor whose operation was fused away, and the one that stands for it. */
  private readonly standIns = new Map<number, number>();
  private readonly enlarged = new Set<number>();
  /** By the map that they read, the convolutions that give its anchors' numbers. */
  private readonly heads = new Map<number, { logits?: number; geometry?: number }>();

  constructor(private readonly model: Tflite) {}

  private nodeOf(tensor: number): Layer {
    return this.nodes.get(tensor) as Layer;
  }

  /** Fuses an operation into the convolution that gives `input`. */
  private fuse(input: number, output: number, change: { relu: boolean; inputs?: number[] }): void {
    this.nodes.set(input, { ...this.nodeOf(input), ...change });
    this.standIns.set(output, input);
  }

  take(operator: Operator): void {
    const { code, output, options } = operator;
    const [first, second] = operator.inputs.map((tensor) => this.standIns.get(tensor) ?? tensor);
    const relu = (field: number): boolean => options?.byte(field) === FUSED_RELU;
    const unary = { inputs: [first], output };
    if (code === OPCODE.conv || code === OPCODE.depthwise) {
      const convolution = convolutionWeights(this.model, operator);
      const [size] = convolution.kernel.shape;
      const shared = { ...unary, weights: `layer${output}`, relu: relu(code === OPCODE.conv ? 3 : 4) };
      this.convolutions.set(output, convolution);
      if (code === OPCODE.depthwise)
        this.nodes.set(output, { ...shared, kind: 'depthwise', stride: options?.int(1) ?? 1 });
      else this.nodes.set(output, size === 1 ? { ...shared, kind: 'pointwise' } : { ...shared, kind: 'stem', size });
    } else if (code === OPCODE.maxPool) {
      this.nodes.set(output, { ...unary, kind: 'halve' });
    } else if (code === OPCODE.relu) {
      this.fuse(first, output, { relu: true });
    } else if (code === OPCODE.pad || code === OPCODE.resizeBilinear) {
      this.standIns.set(output, first);
      if (code === OPCODE.resizeBilinear) this.enlarged.add(first);
    } else if (code === OPCODE.add && this.enlarged.has(second)) {
      this.nodes.set(output, { kind: 'add-enlarged', inputs: [first, second], output });
    } else if (code === OPCODE.add) {
      this.fuse(second, output, { relu: relu(0), inputs: [...this.nodeOf(second).inputs, first] });
    } else if (code === OPCODE.reshape) {
      const [map] = this.nodeOf(first).inputs;
      const part = this.model.shape(output)[2] === GEOMETRY ? 'geometry' : 'logits';
      this.heads.set(map, { ...this.heads.get(map), [part]: first });
    } else if (code !== OPCODE.concatenation) {
      throw new Error(`TFLite operator ${code} is not supported.`);
    }
  }

  finish(): WeightFile {
    const { nodes, convolutions } = this;
    const outputs = [...this.heads.values()].map(({ geometry = NaN, logits = NaN }): Output => {
      const [ofGeometry, ofLogits] = [geometry, logits].map((tensor) => convolutions.get(tensor) as Convolution);
      convolutions.set(geometry, sideBySide(ofGeometry, ofLogits));
      nodes.delete(logits);
      return { tensor: geometry, anchors: ofLogits.bias.values.length };
    });
    const weights: Record<string, Weight> = {};
    for (const node of nodes.values()) {
      if (!('weights' in node)) continue;
      const { kernel, bias } = padded(convolutions.get(node.output) as Convolution, node.kind);
      Object.assign(weights, { [`${node.weights}.kernel`]: kernel, [`${node.weights}.bias`]: bias });
    }
    const graph: DetectorGraph = { side: this.model.shape(this.model.input)[1], outputs, nodes: [...nodes.values()] };
    return { weights, metadata: { fusedGraph: JSON.stringify(graph) } };
  }
}

export function importBlazeFace(model: Tflite): WeightFile {
  const importer = new Importer(model);
  for (const operator of model.operators) importer.take(operator);
  return importer.finish();
}
