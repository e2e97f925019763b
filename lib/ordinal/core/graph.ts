/** The few operations that BlazeFace is made of. The importer writes them and the network runs them. */

interface Window {
  readonly stride: number;
  readonly padding: 'same' | 'valid';
}

export type Operation =
  | ({ readonly kind: 'conv' | 'depthwise'; readonly weights: string; readonly relu: boolean } & Window)
  | ({ readonly kind: 'max-pool'; readonly size: number } & Window)
  | { readonly kind: 'add'; readonly relu: boolean }
  | { readonly kind: 'relu' }
  | { readonly kind: 'pad'; readonly amounts: [number, number][] }
  | { readonly kind: 'resize'; readonly size: [number, number]; readonly halfPixelCenters: boolean }
  | { readonly kind: 'reshape'; readonly shape: number[] }
  | { readonly kind: 'concat'; readonly axis: number };

/** Tensors are known by number. */
export type GraphNode = Operation & { readonly inputs: readonly number[]; readonly output: number };

export interface Graph {
  readonly input: number;
  readonly side: number;
  readonly outputs: readonly number[];
  readonly nodes: readonly GraphNode[];
}
