import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeSafetensors } from '../../lib/ordinal/files/write-model';
import { around, seeded } from '../../lib/ordinal/math/random';

const LAYERS = 2;
const CHANNELS = 24;
const GRID = 5;

/** A DINOv2 with random weights, as Transformers saves one. No gain is 1 and no bias 0, so a wrong folding shows. */
export function tinyDino(config = {}) {
  const random = seeded(2);
  const weights = {};
  const add = (name: string, shape: number[], reach = 0.3, centre = 0) => {
    const values = new Float32Array(shape.reduce((a, b) => a * b)).map(() => centre + around(random, reach));
    weights[name] = { shape, values };
  };
  const layer = (name: string, shape: number[], reach?: number, centre?: number) => {
    add(`${name}.weight`, shape, reach, centre);
    add(`${name}.bias`, [shape[0]]);
  };
  add('embeddings.cls_token', [1, 1, CHANNELS]);
  add('embeddings.mask_token', [1, CHANNELS]);
  add('embeddings.position_embeddings', [1, 1 + GRID * GRID, CHANNELS], 1);
  layer('embeddings.patch_embeddings.projection', [CHANNELS, 3, 14, 14], 0.08);
  layer('layernorm', [CHANNELS], 0.3, 1);
  for (let i = 0; i < LAYERS; i++) {
    const name = `encoder.layer.${i}`;
    for (const part of ['attention.query', 'attention.key', 'attention.value', 'output.dense'])
      layer(`${name}.attention.${part}`, [CHANNELS, CHANNELS], 0.5);
    layer(`${name}.mlp.fc1`, [4 * CHANNELS, CHANNELS]);
    layer(`${name}.mlp.fc2`, [CHANNELS, 4 * CHANNELS]);
    for (const which of [1, 2]) {
      layer(`${name}.norm${which}`, [CHANNELS], 0.3, 1);
      add(`${name}.layer_scale${which}.lambda1`, [CHANNELS], 0.3, 0.5);
    }
  }
  const sizes = { num_hidden_layers: LAYERS, hidden_size: CHANNELS, num_attention_heads: 3, image_size: 14 * GRID };
  return {
    'config.json': JSON.stringify({ model_type: 'dinov2', patch_size: 14, ...sizes, ...config }),
    'preprocessor_config.json': JSON.stringify({ image_mean: [0.485, 0.456, 0.406], image_std: [0.229, 0.224, 0.225] }),
    'model.safetensors': writeSafetensors({ weights, metadata: { format: 'pt' } }, () => 'F32'),
  };
}

export function writeTinyDino(folder: string) {
  mkdirSync(folder, { recursive: true });
  for (const [name, contents] of Object.entries(tinyDino())) writeFileSync(join(folder, name), contents);
  return folder;
}
