/** Runs an imported BlazeFace graph. */
import { GEOMETRY, type Graph, type GraphNode } from './graph';
import type { Weights } from './mobilenet-v2';
import { inQuads, joined, withRowLength } from '../math/numbers';
import { LINEAR, RELU, type Kernels, type Layer } from '../backends/kernels';
import { uploadLayer } from './layers';
import { begin } from '../backends/read';
import { dispose, type Tensor4D } from '../backends/tensors';

export class DetectorNetwork {
  private readonly layers: Record<string, Layer> = {};
  /** By tensor, the last node that reads it. */
  private readonly lastReaders = new Map<number, GraphNode>();

  constructor(
    private readonly kernels: Kernels,
    readonly graph: Graph,
    weights: Weights,
  ) {
    for (const node of graph.nodes) {
      if ('weights' in node) this.layers[node.weights] = uploadLayer(kernels, weights, node.weights);
      for (const input of node.inputs) this.lastReaders.set(input, node);
    }
  }

  private apply(node: GraphNode, [map, other]: Tensor4D[]): Tensor4D {
    const { kernels } = this;
    if (node.kind === 'halve') return kernels.halve(map);
    if (node.kind === 'add-enlarged') return kernels.addEnlarged(map, other);
    const [layer, limits] = [this.layers[node.weights], node.relu ? RELU : LINEAR];
    if (node.kind === 'stem') return kernels.stem(map, layer, node.size, limits);
    if (node.kind === 'depthwise') return kernels.depthwise(map, layer, node.stride, limits);
    return kernels.pointwise(map, layer, limits, other);
  }

  /** For each anchor, 16 numbers of box and points, and one logit. `picture` is RGB in [−1, 1]. */
  async run(picture: Float32Array): Promise<{ geometry: Float32Array; logits: Float32Array }> {
    const { input, side, nodes, outputs } = this.graph;
    const maps = begin(this.kernels, () => {
      const values: Tensor4D[] = [];
      values[input] = this.kernels.upload(picture, [1, side, side, 3]);
      for (const node of nodes) {
        const inputs = node.inputs.map((tensor) => values[tensor]);
        values[node.output] = this.apply(node, inputs);
        dispose(inputs.filter((_, i) => this.lastReaders.get(node.inputs[i]) === node));
      }
      return outputs.map(({ tensor }) => values[tensor]);
    })();
    const columns = (start: number, count: number): Float32Array =>
      joined(
        outputs.map(({ anchors }, i) =>
          withRowLength(maps[i], inQuads(anchors * (GEOMETRY + 1)), anchors * count, anchors * start),
        ),
      );
    return { geometry: columns(0, GEOMETRY), logits: columns(GEOMETRY, 1) };
  }

  dispose(): void {
    dispose(this.layers);
  }
}
