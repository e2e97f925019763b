import { FEATURE_COUNT, type Weights } from './mobilenet-v2';

/** A TensorFlow.js graph as `@tensorflow-models/mobilenet` runs it. Its features are its final embedding. */
export interface StockMobileNet {
  readonly version: 1 | 2;
  readonly inputRange: [number, number];
  readonly featureCount: number;
  readonly topology: Record<string, unknown>;
  /** Names the output, where the graph has several ends. */
  readonly signature?: Record<string, unknown>;
  readonly weightSpecs: Record<string, unknown>[];
  readonly weightData: Uint8Array;
}

/** What turns a picture into features. Only our own layout can be fine-tuned. */
export type Backbone =
  | { readonly kind: 'mobilenet-v2'; readonly weights: Weights }
  | { readonly kind: 'stock-mobilenet'; readonly stock: StockMobileNet };

export const STOCK_SIDE = 224;

export function featureCountOf(backbone: Backbone): number {
  return backbone.kind === 'mobilenet-v2' ? FEATURE_COUNT : backbone.stock.featureCount;
}
