/** MobileNetV2 1.0, up to its last depthwise map. Its features are the means of all 17 depthwise maps. */
import type { Architecture, BackboneLayer, Convolution } from './graph';

const STEM_CHANNELS = 32;
const EXPANSION = 6;
/** The output channels of each block but the last, whose projection no feature depends on. */
const OUTPUTS = [16, 24, 24, 32, 32, 32, 64, 64, 64, 64, 96, 96, 96, 160, 160, 160];
const HALVING_BLOCKS = [1, 3, 6, 13];

function layersOf(): BackboneLayer[] {
  const layers: BackboneLayer[] = [];
  for (const [block, inputs] of [STEM_CHANNELS, ...OUTPUTS].entries()) {
    /** Each layer reads the map of the one before. */
    const add = (layer: Convolution & Pick<BackboneLayer, 'shape' | 'pooled'>, ...shortcut: number[]): number =>
      layers.push({ ...layer, block, inputs: [layers.length, ...shortcut], output: layers.length + 1 });
    const name = `block${block}`;
    const input = layers.length;
    const outputs = OUTPUTS.at(block);
    const hidden = block === 0 ? inputs : EXPANSION * inputs;
    const stride = HALVING_BLOCKS.includes(block) ? 2 : 1;
    const shortcut = inputs === outputs ? [input] : [];

    if (block === 0) add({ kind: 'stem', weights: 'stem', shape: [3, 3, 3, hidden], relu: 6, size: 3 });
    else add({ kind: 'pointwise', weights: `${name}.expand`, shape: [inputs, hidden], relu: 6 });
    add({ kind: 'depthwise', weights: `${name}.depthwise`, shape: [3, 3, hidden], relu: 6, stride, pooled: true });
    if (outputs)
      add({ kind: 'pointwise', weights: `${name}.project`, shape: [hidden, outputs], relu: false }, ...shortcut);
  }
  return layers;
}

export const MOBILENET_V2: Architecture = { layers: layersOf(), stepBytesPerPixel: 390 };
