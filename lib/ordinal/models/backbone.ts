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
export const DINO_KIND = 'dinov2';
/** The sides of DINOv2's input are multiples of its patch's. */
export const PATCH = 14;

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

export interface DinoShape {
  readonly layers: number;
  readonly heads: number;
  /** The length of a token, and of the hidden layer that each passes through. */
  readonly channels: number;
  readonly hidden: number;
  /** Position embeddings are stored for a square of so many patches a side. */
  readonly grid: number;
  readonly epsilon: number;
}

/** Every gain and shift but the last is folded into the layer next to it. It is never fine-tuned. */
export interface DinoBackbone {
  readonly kind: typeof DINO_KIND;
  readonly shape: DinoShape;
  readonly weights: Weights;
}

/** One that a run can start from. */
export type MainBackbone = OwnBackbone | { readonly kind: typeof STOCK_KIND; readonly stock: StockGraph };

export type Backbone = MainBackbone | DinoBackbone;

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
  return Object.hasOwn(ARCHITECTURES, backbone.kind);
}

export function architectureOf({ kind }: Pick<OwnBackbone, 'kind'>): Architecture {
  return ARCHITECTURES[kind];
}

/** Whether the backbone can read an input of this size. */
export function takes({ kind }: Backbone, { width, height }: Size): boolean {
  if (kind === STOCK_KIND) return width === STOCK_SIDE && height === STOCK_SIDE;
  return kind !== DINO_KIND || (width % PATCH === 0 && height % PATCH === 0);
}

export function featureCountOf(backbone: Backbone): number {
  if (isOwn(backbone)) return featureLayout(architectureOf(backbone)).count;
  return backbone.kind === STOCK_KIND
    ? backbone.stock.featureCount
    : 2 * backbone.shape.layers * backbone.shape.channels;
}

/** How many of the features each pooled layer gives, in their order. */
export function featureGroupsOf(backbone: Backbone): number[] {
  if (!isOwn(backbone)) return [featureCountOf(backbone)];
  return architectureOf(backbone)
    .layers.filter(({ pooled }) => pooled)
    .map(channelsOf);
}
