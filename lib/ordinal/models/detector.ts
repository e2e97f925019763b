/** BlazeFace, whose layers the build imports from TFLite and stores beside its weights. */
import type { Kernels } from '../backends/kernels';
import { tidy } from '../backends/tensors';
import { inQuads, joined, withRowLength } from '../math/numbers';
import type { Layer } from './graph';
import { Network } from './network';
import type { Weights } from './weights';

export type Point = readonly [number, number];

/** Where the eyes, the nose, the mouth and the ears that BlazeFace finds fall on FairFace's crops, as fractions. */
export const FACE_TEMPLATE: readonly Point[] = [
  [0.318, 0.318],
  [0.675, 0.312],
  [0.493, 0.522],
  [0.501, 0.704],
  [0.136, 0.401],
  [0.88, 0.386],
];

/** An anchor's numbers: 16 of box and points, and a logit. */
export const GEOMETRY = 16;

/** A map whose every pixel holds the geometry of so many anchors, then their logits, then padding. */
export interface Output {
  readonly tensor: number;
  readonly anchors: number;
}

export interface DetectorGraph {
  readonly side: number;
  readonly outputs: readonly Output[];
  readonly nodes: readonly Layer[];
}

export class DetectorNetwork extends Network {
  constructor(
    kernels: Kernels,
    readonly graph: DetectorGraph,
    weights: Weights,
  ) {
    super(kernels, graph.nodes, weights);
  }

  /** For each anchor, 16 numbers of box and points, and one logit. `picture` is RGB in [−1, 1]. */
  async detect(picture: Float32Array): Promise<{ geometry: Float32Array; logits: Float32Array }> {
    const { side, outputs } = this.graph;
    const numbers = outputs.map(({ tensor }) => tensor);
    const values = await tidy(() => {
      const maps = this.run({ values: picture, width: side, height: side }, numbers);
      return Promise.all(numbers.map((number) => this.kernels.read(maps[number])));
    });
    const columns = (start: number, count: number): Float32Array =>
      joined(
        outputs.map(({ anchors }, i) =>
          withRowLength(values[i], inQuads(anchors * (GEOMETRY + 1)), anchors * count, anchors * start),
        ),
      );
    return { geometry: columns(0, GEOMETRY), logits: columns(GEOMETRY, 1) };
  }
}
