/** What turns a picture into features. A backbone is plain data, so it can be posted to a worker. */
import { sameSize, sum } from '../math/numbers';
import type { Size } from '../math/types';
import { channelsOf, type Architecture } from './graph';
import { MOBILENET_V2 } from './mobilenet-v2';
import type { Weights } from './weights';

/** Each architecture, by the name that model files give it. */
const ARCHITECTURES = { 'mobilenet-v2': MOBILENET_V2 } satisfies Record<string, Architecture>;

type OwnKind = keyof typeof ARCHITECTURES;

export const OWN_KINDS = Object.keys(ARCHITECTURES) as OwnKind[];
export const TFJS_KIND = 'stock-mobilenet';
/** The one whose weights ship with Rung. */
export const BUILT_IN_KIND: OwnKind = 'mobilenet-v2';
export const TFJS_SIDE = 224;
export const DINO_KIND = 'dinov2';
/** The sides of DINOv2's input are multiples of its patch's. */
export const PATCH = 14;
/** The first blocks have the largest maps, so four of the seventeen take this share of the time. */
const FIRST_BLOCKS_COST = 0.4;

/** One that runs on our own kernels, and so can be fine-tuned, explained and exported. */
export interface OwnBackbone {
  readonly kind: OwnKind;
  readonly weights: Weights;
  /** It ends after so many blocks. */
  readonly blocks?: number;
}

/** A TensorFlow.js graph as `@tensorflow-models/mobilenet` runs it. Its features are its final embedding. */
export interface TfjsGraph {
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
export type MainBackbone = OwnBackbone | { readonly kind: typeof TFJS_KIND; readonly graph: TfjsGraph };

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
  /** One picture's maps, whose channel means are its features, in their order. */
  pooledMaps?(picture: Batch): Promise<Grid[]>;
  dispose(): void;
}

export function isOwn(backbone: Backbone): backbone is OwnBackbone {
  return Object.hasOwn(ARCHITECTURES, backbone.kind);
}

export function architectureOf({ kind, blocks = Infinity }: Omit<OwnBackbone, 'weights'>): Architecture {
  const { layers, ...rest } = ARCHITECTURES[kind];
  const last = layers.findLastIndex(({ block, pooled }) => pooled && block < blocks);
  return { ...rest, layers: layers.slice(0, last + 1) };
}

/** The backbone up to the features of its first so many blocks. */
export function firstBlocks({ kind, weights }: OwnBackbone, blocks: number): OwnBackbone {
  const own = architectureOf({ kind, blocks }).layers.flatMap((layer) => [
    `${layer.weights}.kernel`,
    `${layer.weights}.bias`,
  ]);
  return { kind, blocks, weights: Object.fromEntries(own.map((key) => [key, weights[key]])) };
}

/** What a backbone can do. The stages of a run ask this, and never its kind. */
export interface Capabilities {
  /** How many of the features each pooled layer gives, in their order. */
  readonly featureGroups: readonly number[];
  /** The sides of its input are multiples of this. */
  readonly sideStep: number;
  /** The only input that it reads. */
  readonly fixedSize?: Size;
  /** The time that a pixel takes it, against MobileNetV2. */
  readonly cost: number;
  /** Its layers, if it runs on our own kernels. Any other takes one picture at a time. */
  readonly architecture?: Architecture;
  /** The backbone itself, if it can be fine-tuned. */
  readonly trainable?: OwnBackbone;
  /** All the numbers that its features depend on. */
  contents(): (string | ArrayBufferView)[];
}

export function capabilitiesOf(backbone: Backbone): Capabilities {
  if (backbone.kind === TFJS_KIND) {
    const { featureCount, inputRange, weightData } = backbone.graph;
    const fixedSize = { width: TFJS_SIDE, height: TFJS_SIDE };
    const contents = (): (string | Uint8Array)[] => [String(inputRange), weightData];
    return { featureGroups: [featureCount], sideStep: 1, fixedSize, cost: 1, contents };
  }
  const contents = (): Float32Array[] => Object.values(backbone.weights).map(({ values }) => values);
  if (backbone.kind === DINO_KIND) {
    const { layers, channels } = backbone.shape;
    return { featureGroups: [2 * layers * channels], sideStep: PATCH, cost: 20, contents };
  }
  const architecture = architectureOf(backbone);
  const featureGroups = architecture.layers.filter(({ pooled }) => pooled).map(channelsOf);
  const cost = backbone.blocks ? FIRST_BLOCKS_COST : 1;
  return { featureGroups, sideStep: 1, cost, architecture, trainable: backbone, contents };
}

/** Whether the backbone can read an input of this size. */
export function takes(backbone: Backbone, size: Size): boolean {
  const { sideStep, fixedSize = size } = capabilitiesOf(backbone);
  return sameSize(size, fixedSize) && size.width % sideStep === 0 && size.height % sideStep === 0;
}

export function featureCountOf(backbone: Backbone): number {
  return sum(capabilitiesOf(backbone).featureGroups);
}

/** A model reads one input with one or more networks, its parts. Its features are theirs, end to end. */
export interface Part extends Size {
  readonly backbone: Backbone;
  /** Its features are the mean of its input's and its mirror image's. */
  readonly mirrored: boolean;
  /** For one of our own backbones: its features are its channels' standard deviations, in place of their means. */
  readonly deviations?: boolean;
}
