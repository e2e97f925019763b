/** DINOv2 as the Transformers library saves it, folded into our layout. */
import { f16round } from '@petamoriken/float16';
import * as z from 'zod/mini';
import { RungError } from '../math/errors';
import { range } from '../math/numbers';
import { DINO_KIND, PATCH, type DinoBackbone } from './backbone';
import type { Weight, Weights } from './weights';

const count = z.int().check(z.positive());
const configSchema = z.object({
  model_type: z.literal('dinov2'),
  num_hidden_layers: count,
  num_attention_heads: count,
  hidden_size: count,
  mlp_ratio: z._default(count, 4),
  image_size: count,
  patch_size: z.literal(PATCH),
  layer_norm_eps: z._default(z.number().check(z.positive()), 1e-6),
  hidden_act: z.optional(z.literal('gelu')),
  use_swiglu_ffn: z.optional(z.literal(false)),
});
const triple = z.array(z.number().check(z.positive())).check(z.length(3));
const preprocessorSchema = z.object({ image_mean: triple, image_std: triple });

/** What lies beside the weights: the parsed contents of a JSON file, and its name for errors. */
export type Companion = (file: string) => Promise<{ json: unknown; name: string }>;

/** Whether these weights, as Transformers names them, are a DINOv2's. */
export function isDino(source: Weights): boolean {
  return Object.keys(source).some((key) => key.endsWith('encoder.layer.0.layer_scale1.lambda1'));
}

function refusal(name: string, cause: string): RungError {
  return new RungError('bad-input', `${name} ${cause}. Rung reads DINOv2 as in facebook/dinov2-small.`);
}

async function parsed<T>(schema: z.ZodMiniType<T>, file: ReturnType<Companion>): Promise<T> {
  const { json, name } = await file;
  const { data, error } = schema.safeParse(json);
  if (error) throw refusal(name, `has no usable "${String(error.issues[0].path[0] ?? 'model_type')}"`);
  return data;
}

/** For each input or output of a layer: it is multiplied by `gain`, and then `shift` is added. */
interface Scaling {
  readonly gain: ArrayLike<number>;
  readonly shift?: ArrayLike<number>;
}

/** From a kernel of [outputs, inputs] to one of [inputs, outputs], with what comes before and after folded in. */
function fold(stored: Float32Array, bias: Float32Array, before?: Scaling, after?: ArrayLike<number>): [Weight, Weight] {
  const outputs = bias.length;
  const inputs = stored.length / bias.length;
  const kernel = new Float32Array(stored.length);
  const shifted = bias.map((total, output) => {
    const gain = after?.[output] ?? 1;
    for (let input = 0; input < inputs; input++) {
      const weight = stored[output * inputs + input];
      kernel[input * outputs + output] = gain * weight * (before?.gain[input] ?? 1);
      total += weight * (before?.shift?.[input] ?? 0);
    }
    return gain * total;
  });
  return [
    { shape: [inputs, outputs], values: kernel },
    { shape: [outputs], values: shifted },
  ];
}

/** `name` is that of the weights' file, for errors. */
export async function dinoFromTransformers(source: Weights, name: string, companion: Companion): Promise<DinoBackbone> {
  const config = await parsed(configSchema, companion('config.json'));
  const { image_mean, image_std } = await parsed(preprocessorSchema, companion('preprocessor_config.json'));
  const { num_hidden_layers: layers, num_attention_heads: heads, hidden_size: channels } = config;
  const hidden = config.mlp_ratio * channels;
  const grid = Math.floor(config.image_size / PATCH);
  if (channels % heads !== 0) throw refusal(name, `has ${channels} channels, which ${heads} heads cannot share`);
  const read = (key: string, length = channels): Float32Array => {
    const { values } = source[`dinov2.${key}`] ?? source[key] ?? {};
    if (values?.length === length) return values;
    throw refusal(name, values ? `has ${values.length} numbers in "${key}", not ${length}` : `holds no "${key}"`);
  };
  const norm = (key: string): Scaling => ({ gain: read(`${key}.weight`), shift: read(`${key}.bias`) });
  const weights: Record<string, Weight> = {};
  const dense = (
    own: string,
    key: string,
    [inputs, outputs]: number[],
    before?: Scaling,
    after?: ArrayLike<number>,
  ): void => {
    const stored = [read(`${key}.weight`, inputs * outputs), read(`${key}.bias`, outputs)] as const;
    [weights[`${own}.kernel`], weights[`${own}.bias`]] = fold(...stored, before, after);
  };

  const square = [channels, channels];
  const sharpening = read('layernorm.bias').map(() => (channels / heads) ** -0.5);
  for (let layer = 0; layer < layers; layer++) {
    const own = `layer${layer}`;
    const key = `encoder.layer.${layer}`;
    for (const part of ['query', 'key', 'value']) {
      const after = part === 'query' ? sharpening : undefined;
      dense(`${own}.${part}`, `${key}.attention.attention.${part}`, square, norm(`${key}.norm1`), after);
    }
    dense(`${own}.output`, `${key}.attention.output.dense`, square, undefined, read(`${key}.layer_scale1.lambda1`));
    dense(`${own}.expand`, `${key}.mlp.fc1`, [channels, hidden], norm(`${key}.norm2`));
    dense(`${own}.project`, `${key}.mlp.fc2`, [hidden, channels], undefined, read(`${key}.layer_scale2.lambda1`));
  }

  // A patch's inputs go from [colour, pixel] to [pixel, colour], and from the library's normalised values to [−1, 1].
  const pixels = PATCH ** 2;
  const projection = 'embeddings.patch_embeddings.projection';
  const byPixel = read(`${projection}.weight`, 3 * pixels * channels).map(
    (_, i, stored) => stored[i - (i % (3 * pixels)) + (i % 3) * pixels + (Math.floor(i / 3) % pixels)],
  );
  const colours = range(3 * pixels).map((input) => input % 3);
  const [patchKernel, patchBias] = fold(byPixel, read(`${projection}.bias`), {
    gain: colours.map((colour) => 0.5 / image_std[colour]),
    shift: colours.map((colour) => (0.5 - image_mean[colour]) / image_std[colour]),
  });
  const places = read('embeddings.position_embeddings', (1 + grid * grid) * channels);
  weights['patches.kernel'] = patchKernel;
  weights.class = { shape: [channels], values: read('embeddings.cls_token').map((value, i) => value + places[i]) };
  weights.positions = {
    shape: [grid, grid, channels],
    values: places.subarray(channels).map((value, i) => value + patchBias.values[i % channels]),
  };
  weights['norm.kernel'] = { shape: [channels], values: read('layernorm.weight') };
  weights['norm.bias'] = { shape: [channels], values: read('layernorm.bias') };

  for (const { values } of Object.values(weights))
    for (let i = 0; i < values.length; i++) values[i] = f16round(values[i]);
  return { kind: DINO_KIND, shape: { layers, heads, channels, hidden, grid, epsilon: config.layer_norm_eps }, weights };
}
