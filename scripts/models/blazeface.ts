/** Turns a BlazeFace TFLite file into our graph and its weights. */
import type { Graph, GraphNode } from '../../lib/ordinal/core/graph';
import type { Weight } from '../../lib/ordinal/core/mobilenet';
import type { WeightFile } from '../../lib/ordinal/formats/safetensors';
import { convolutionWeights, OPCODE, type Operator, type Tflite } from './tflite';

const FUSED_RELU = 1;

function translate(model: Tflite, { code, inputs, output, options }: Operator): GraphNode {
  const unary = { inputs: [inputs[0]], output };
  const window = () => ({ padding: options?.byte(0) ? 'valid' : 'same', stride: options?.int(1) ?? 1 }) as const;
  const relu = (field: number): boolean => options?.byte(field) === FUSED_RELU;
  switch (code) {
    case OPCODE.conv:
      return { kind: 'conv', weights: `layer${output}`, relu: relu(3), ...window(), ...unary };
    case OPCODE.depthwise:
      return { kind: 'depthwise', weights: `layer${output}`, relu: relu(4), ...window(), ...unary };
    case OPCODE.maxPool:
      return { kind: 'max-pool', size: options?.int(3) ?? 1, ...window(), ...unary };
    case OPCODE.add:
      return { kind: 'add', relu: relu(0), inputs, output };
    case OPCODE.relu:
      return { kind: 'relu', ...unary };
    case OPCODE.pad: {
      const flat = model.ints(inputs[1]);
      return { kind: 'pad', amounts: [0, 2, 4, 6].map((i) => [flat[i], flat[i + 1]]), ...unary };
    }
    case OPCODE.resizeBilinear: {
      const [, height, width] = model.shape(output);
      return { kind: 'resize', size: [height, width], halfPixelCenters: options?.byte(3) === 1, ...unary };
    }
    case OPCODE.reshape:
      return { kind: 'reshape', shape: model.shape(output), ...unary };
    case OPCODE.concatenation:
      return { kind: 'concat', axis: options?.int(0) ?? 0, inputs, output };
    default:
      throw new Error(`TFLite operator ${code} is not supported.`);
  }
}

/** Folds each ReLU into the operation before it, where nothing else reads that operation: one pass less each. */
function fuseActivations(nodes: readonly GraphNode[]): GraphNode[] {
  const readers = (tensor: number): number => nodes.filter(({ inputs }) => inputs.includes(tensor)).length;
  const fused: GraphNode[] = [];
  for (const node of nodes) {
    const last = fused.at(-1);
    if (
      node.kind === 'relu' &&
      last &&
      'relu' in last &&
      last.output === node.inputs[0] &&
      readers(last.output) === 1
    ) {
      fused[fused.length - 1] = { ...last, relu: true, output: node.output };
    } else {
      fused.push(node);
    }
  }
  return fused;
}

export function importBlazeFace(model: Tflite): WeightFile {
  const weights: Record<string, Weight> = {};
  const nodes = model.operators.map((operator) => {
    const node = translate(model, operator);
    if ('weights' in node) {
      const { kernel, bias } = convolutionWeights(model, operator);
      weights[`${node.weights}.kernel`] = kernel;
      weights[`${node.weights}.bias`] = bias;
    }
    return node;
  });
  const { input, outputs } = model;
  const graph: Graph = { input, side: model.shape(input)[1], outputs, nodes: fuseActivations(nodes) };
  return { weights, metadata: { graph: JSON.stringify(graph) } };
}
