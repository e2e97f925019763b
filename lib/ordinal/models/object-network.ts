/** A small network on a frozen backbone. For each cell of 16 × 16 pixels it says whether an object is centred there, and its box. */
import type { Size } from '../math/types';
import { architectureOf, type OwnBackbone } from './backbone';
import { channelsOf, type BackboneLayer, type Layer } from './graph';
import type { Weights } from './weights';

export const CELL = 16;
/** A block's narrow output finds objects as well as its wide maps, at a sixth of the work. The last of these has half the size of the others. */
const TAPS = ['block9.project', 'block12.project', 'block15.project'];
export const HIDDEN = 64;
/** A cell's numbers: a logit, the offset to the centre in cells, the logarithms of the sides in cells, and padding. */
export const CELL_NUMBERS = 8;

/** A cell below this has no say in any box. */
export const LEAST_CONFIDENCE = 0.08;
/** Two boxes are one object's where they overlap by this, or where so much of the less sure one lies in the other. */
export const SAME = { overlap: 0.45, inside: 0.75 };

/** What a model knows about finding its objects. */
export interface ObjectModel {
  readonly backbone: OwnBackbone;
  readonly weights: Weights;
  /** A picture is resized to the area of a square of this side. */
  readonly side: number;
  /** The least confidence of a box. */
  readonly threshold: number;
}

/** The layers after the sum of the taps, in order. */
export const LATER_LAYERS = [
  { weights: 'finder.1', kind: 'depthwise', stride: 1, relu: 6, shape: [3, 3, HIDDEN] },
  { weights: 'finder.2', kind: 'pointwise', relu: 6, shape: [HIDDEN, HIDDEN] },
  { weights: 'finder.3', kind: 'depthwise', stride: 1, relu: 6, shape: [3, 3, HIDDEN] },
  { weights: 'finder.4', kind: 'pointwise', relu: false, shape: [HIDDEN, CELL_NUMBERS] },
] as const;

/** The backbone's layers that the finder needs, and those of them whose maps it reads. */
export function tapsOf(backbone: Pick<OwnBackbone, 'kind'>): Record<'layers' | 'taps', BackboneLayer[]> {
  const { layers } = architectureOf(backbone);
  const taps = layers.filter(({ weights }) => TAPS.includes(weights));
  return { taps, layers: layers.slice(0, layers.indexOf(taps[taps.length - 1]) + 1) };
}

export function tapName(tap: number): string {
  return `finder.tap${tap}`;
}

/** The shape of each of the finder's own kernels, by its layer's name. */
export function finderShapes(backbone: Pick<OwnBackbone, 'kind'>): [name: string, shape: readonly number[]][] {
  return [
    ...tapsOf(backbone).taps.map((tap, i): [string, number[]] => [tapName(i), [channelsOf(tap), HIDDEN]]),
    ...LATER_LAYERS.map(({ weights, shape }): [string, readonly number[]] => [weights, shape]),
  ];
}

/** From the picture to the cells, which are the last layer's output. */
export function finderLayers(backbone: Pick<OwnBackbone, 'kind'>): Layer[] {
  const { layers, taps } = tapsOf(backbone);
  const [first, second, small] = taps.map(({ output }) => output);
  const at = layers.length;
  return [
    ...layers,
    { kind: 'pointwise', weights: tapName(0), relu: false, inputs: [first], output: at + 1 },
    { kind: 'pointwise', weights: tapName(2), relu: false, inputs: [small], output: at + 2 },
    { kind: 'add-enlarged', inputs: [at + 1, at + 2], output: at + 3 },
    { kind: 'pointwise', weights: tapName(1), relu: 6, inputs: [second, at + 3], output: at + 4 },
    ...LATER_LAYERS.map((layer, i) => ({ ...layer, inputs: [at + 4 + i], output: at + 5 + i })),
  ];
}

/** The most that the input is longer than it is wide, or the reverse. */
export const MOST_ASPECT = 4;

/** The input for a picture: about its own shape, with sides that the backbone can halve five times. */
export function finderInput({ width, height }: Size, side: number): Size {
  const stretch = Math.sqrt(Math.min(MOST_ASPECT, Math.max(1 / MOST_ASPECT, width / height)));
  const length = (wanted: number): number => 2 * CELL * Math.max(2, Math.round(wanted / (2 * CELL)));
  return { width: length(side * stretch), height: length(side / stretch) };
}
