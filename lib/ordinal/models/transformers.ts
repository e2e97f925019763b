/** MobileNetV2 1.0 as the Transformers library saves it, with its batch norms folded into our layout. */
import { f16round } from '@petamoriken/float16';
import { refuse } from '../math/errors';
import { MOBILENET_V2 } from './mobilenet-v2';
import type { Weight, Weights } from './weights';

/** `layer_norm_eps` in the configuration of every MobileNetV2 that Google has published. */
const EPSILON = 0.001;
const PARTS: Readonly<Record<string, string>> = { expand: 'expand_1x1', depthwise: 'conv_3x3', project: 'reduce_1x1' };

/** Transformers counts our block 0 as a part of its stem. */
function transformersName(layer: string): string {
  if (layer === 'stem') return 'conv_stem.first_conv';
  const [block, part] = layer.slice('block'.length).split('.');
  return block === '0' ? `conv_stem.${PARTS[part]}` : `layer.${Number(block) - 1}.${PARTS[part]}`;
}

function foldLayer(source: Weights, layer: string, shape: readonly number[], name: string): [string, Weight][] {
  const filters = shape[shape.length - 1];
  const size = shape.reduce((a, b) => a * b);
  const read = (part: string, length: number): Float32Array => {
    const key = `${transformersName(layer)}.${part}`;
    const { values } = source[`mobilenet_v2.${key}`] ?? source[key] ?? {};
    if (values?.length === length) return values;
    const cause = values ? `has ${values.length} numbers in "${key}", not ${length}` : `holds no "${key}"`;
    refuse(`${name} ${cause}. Rung reads MobileNetV2 of width 1.0, as Transformers saves it.`);
  };
  const stored = read('convolution.weight', size);
  const [gain, shift, mean, variance] = ['weight', 'bias', 'running_mean', 'running_var'].map((part) =>
    read(`normalization.${part}`, filters),
  );
  const scale = gain.map((value, filter) => value / Math.sqrt(variance[filter] + EPSILON));
  // From [filter, input, tap] to [tap, input, filter].
  const taps = shape.length === 2 ? 1 : 9;
  const inputs = size / filters / taps;
  const kernel = stored.map((_, i) => {
    const filter = i % filters;
    const input = Math.floor(i / filters) % inputs;
    const tap = Math.floor(i / filters / inputs);
    return f16round(scale[filter] * stored[(filter * inputs + input) * taps + tap]);
  });
  return [
    [`${layer}.kernel`, { shape, values: kernel }],
    [
      `${layer}.bias`,
      { shape: [filters], values: shift.map((value, filter) => f16round(value - scale[filter] * mean[filter])) },
    ],
  ];
}

/** `name` is that of the file, for errors. */
export function fromTransformers(source: Weights, name: string): Weights {
  return Object.fromEntries(
    MOBILENET_V2.layers.flatMap(({ weights, shape }) => foldLayer(source, weights, shape, name)),
  );
}
