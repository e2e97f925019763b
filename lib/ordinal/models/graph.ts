/** The few fused operations that BlazeFace is made of. The importer writes them and the network runs them. */

export type Operation =
  | { readonly kind: 'stem'; readonly weights: string; readonly relu: boolean; readonly size: number }
  | { readonly kind: 'depthwise'; readonly weights: string; readonly relu: boolean; readonly stride: number }
  /** A second input is added before the activation. */
  | { readonly kind: 'pointwise'; readonly weights: string; readonly relu: boolean }
  | { readonly kind: 'halve' }
  | { readonly kind: 'add-enlarged' };

/** Tensors are known by number. */
export type GraphNode = Operation & { readonly inputs: readonly number[]; readonly output: number };

/** An anchor's numbers: 16 of box and points, and a logit. */
export const GEOMETRY = 16;

/** A map whose every pixel holds the geometry of so many anchors, then their logits, then padding. */
export interface Output {
  readonly tensor: number;
  readonly anchors: number;
}

export interface Graph {
  readonly input: number;
  readonly side: number;
  readonly outputs: readonly Output[];
  readonly nodes: readonly GraphNode[];
}
