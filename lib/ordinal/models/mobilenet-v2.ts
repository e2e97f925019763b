/** The layout of MobileNetV2 1.0, shared by the importer, the model file and the network. */

export interface Weight {
  readonly shape: readonly number[];
  readonly values: Float32Array;
  /** The same numbers as float16 patterns, where they came so. See halves.ts. */
  readonly halves?: Uint16Array;
}

export type Weights = Readonly<Record<string, Weight>>;

export interface Block {
  readonly inputs: number;
  /** The channels of the depthwise map, whose means are the block's features. */
  readonly hidden: number;
  readonly outputs: number;
  readonly stride: 1 | 2;
  readonly residual: boolean;
}

export interface Layer {
  /** Its weights are `<name>.kernel` and `<name>.bias`. The kernel's last axis is the output channel. */
  readonly name: string;
  readonly shape: readonly number[];
}

const STEM_CHANNELS = 32;
const OUTPUTS = [16, 24, 24, 32, 32, 32, 64, 64, 64, 64, 96, 96, 96, 160, 160, 160, 320];
const HALVING_BLOCKS = [1, 3, 6, 13];

export const BLOCKS: readonly Block[] = OUTPUTS.map((outputs, index) => {
  const inputs = index === 0 ? STEM_CHANNELS : OUTPUTS[index - 1];
  const stride = HALVING_BLOCKS.includes(index) ? 2 : 1;
  return { inputs, hidden: index === 0 ? inputs : 6 * inputs, outputs, stride, residual: inputs === outputs };
});

/** Where a block's features start in the feature vector. */
export function featureOffset(block: number): number {
  return BLOCKS.slice(0, block).reduce((sum, { hidden }) => sum + hidden, 0);
}

export const FEATURE_COUNT = featureOffset(BLOCKS.length);

/** All 52 convolutions, in the order that data flows through them. */
export const LAYERS: readonly Layer[] = [
  { name: 'stem', shape: [3, 3, 3, STEM_CHANNELS] },
  ...BLOCKS.flatMap(({ inputs, hidden, outputs }, index) => [
    ...(index === 0 ? [] : [{ name: `block${index}.expand`, shape: [inputs, hidden] }]),
    { name: `block${index}.depthwise`, shape: [3, 3, hidden] },
    { name: `block${index}.project`, shape: [hidden, outputs] },
  ]),
  { name: 'top', shape: [320, 1280] },
];

/** The 50 that the features depend on: the last two lie beyond the last depthwise map. */
export const FEATURE_LAYERS: readonly Layer[] = LAYERS.slice(0, -2);

/** The padding before a side under `same`: an even side at stride 2 has one less before it than after. */
export function paddingBefore(side: number, stride: number, window = 3): number {
  return (window - 1) / 2 - Number(stride === 2 && side % 2 === 0);
}
