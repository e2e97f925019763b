/** What turns a picture into features. A backbone is plain data, so it can be posted to a worker. */
import type { Size } from '../math/types';
import { channelsOf, featureLayout, type Architecture } from './graph';
import { MOBILENET_V2 } from './mobilenet-v2';
import type { Weights } from './weights';

/** By the name that model files give it. */
const ARCHITECTURES = { 'mobilenet-v2': MOBILENET_V2 } satisfies Record<string, Architecture>;

type OwnKind = keyof typeof ARCHITECTURES;

export const OWN_KINDS = Object.keys(ARCHITECTURES) as OwnKind[];
export const STOCK_KIND = 'stock-mobilenet';
/** The one whose weights ship with Rung. */
export const BUILT_IN_KIND: OwnKind = 'mobilenet-v2';
export const STOCK_SIDE = 224;

/** One that runs on our own kernels, and so can be fine-tuned, explained and exported. */
export interface OwnBackbone {
  readonly kind: OwnKind;
  readonly weights: Weights;
}

/** A TensorFlow.js graph as `@tensorflow-models/mobilenet` runs it. Its features are its final embedding. */
export interface StockGraph {
  readonly version: 1 | 2;
  readonly inputRange: [number, number];
  readonly featureCount: number;
  readonly topology: Record<string, unknown>;
  /** Names the output, where the graph has several ends. */
  readonly signature?: Record<string, unknown>;
  readonly weightSpecs: Record<string, unknown>[];
  readonly weightData: Uint8Array;
}

export type Backbone = OwnBackbone | { readonly kind: typeof STOCK_KIND; readonly stock: StockGraph };

/** Pictures of one size, each as RGB in [−1, 1], row by row. */
export interface Batch extends Size {
  readonly values: Float32Array;
}

/** One picture's map, as [row, column, channel]. */
export interface Grid extends Size {
  readonly values: Float32Array;
}

/** A backbone on a device. Calls may overlap, and those that have begun outlive `dispose`. */
export interface Extractor {
  /** The pictures' feature vectors, end to end. The device starts at once, and `batch` may be reused on return. */
  features(batch: Batch): Promise<Float32Array>;
  /** Of one picture, the maps whose channel means are its features, in their order. */
  pooledMaps?(picture: Batch): Promise<Grid[]>;
  dispose(): void;
}

export function isOwn(backbone: Backbone): backbone is OwnBackbone {
  return backbone.kind !== STOCK_KIND;
}

export function architectureOf({ kind }: Pick<OwnBackbone, 'kind'>): Architecture {
  return ARCHITECTURES[kind];
}

export function featureCountOf(backbone: Backbone): number {
  return isOwn(backbone) ? featureLayout(architectureOf(backbone)).count : backbone.stock.featureCount;
}

/** How many of the features each pooled layer gives, in their order. */
export function featureGroupsOf(backbone: Backbone): number[] {
  if (!isOwn(backbone)) return [backbone.stock.featureCount];
  return architectureOf(backbone)
    .layers.filter(({ pooled }) => pooled)
    .map(channelsOf);
}
