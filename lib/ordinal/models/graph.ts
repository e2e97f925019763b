/** A network as data: a list of layers in the order that they run, each one fused operation. */
import type { Size } from '../math/types';

interface Weighted {
  /** The name of its kernel and its bias. */
  readonly weights: string;
  /** 6 stands for ReLU6. */
  readonly relu: boolean | 6;
}

export type Convolution =
  /** A convolution of RGB pictures, at stride 2. */
  | (Weighted & { readonly kind: 'stem'; readonly size: number })
  /** Its window is 3 × 3. */
  | (Weighted & { readonly kind: 'depthwise'; readonly stride: number })
  /** A second input is added before the activation. */
  | (Weighted & { readonly kind: 'pointwise' });

/** Maps are known by number. */
interface Wiring {
  readonly inputs: readonly number[];
  readonly output: number;
}

/** `halve` is a max pool and `add-enlarged` an upsampled sum, as the detectors' files name them. */
export type Layer = (Convolution | { readonly kind: 'halve' } | { readonly kind: 'add-enlarged' }) & Wiring;

export type BackboneLayer = Convolution &
  Wiring & {
    /** The shape of its kernel. */
    readonly shape: readonly number[];
    /** Fine-tuning trains the layers from some block on. */
    readonly block: number;
    /** Whether the means of its output's channels are among the features. */
    readonly pooled?: boolean;
  };

/** A backbone that runs on our own kernels. Map 0 is its input, and its last layer is pooled. */
export interface Architecture {
  readonly layers: readonly BackboneLayer[];
  /** What a fine-tuning step holds on WebGL for each pixel of its input. WASM holds less. */
  readonly stepBytesPerPixel: number;
}

export function channelsOf({ shape }: BackboneLayer): number {
  return shape[shape.length - 1];
}

export function strideOf(layer: Convolution): number {
  if (layer.kind === 'depthwise') return layer.stride;
  return layer.kind === 'stem' ? 2 : 1;
}

/** The size of each map, by its number. */
export function mapSizes({ layers }: Architecture, input: Size): Size[] {
  const sizes = [input];
  for (const layer of layers) {
    const { width, height } = sizes[layer.inputs[0]];
    const stride = strideOf(layer);
    sizes[layer.output] = { width: Math.ceil(width / stride), height: Math.ceil(height / stride) };
  }
  return sizes;
}

/** The length of the feature vector, and by map where each pooled one starts in it. */
export function featureLayout({ layers }: Architecture): { count: number; offsets: ReadonlyMap<number, number> } {
  const offsets = new Map<number, number>();
  let count = 0;
  for (const layer of layers.filter(({ pooled }) => pooled)) {
    offsets.set(layer.output, count);
    count += channelsOf(layer);
  }
  return { count, offsets };
}
