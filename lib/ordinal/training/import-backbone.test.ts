import { expect, test } from 'vitest';
import { blotSamples, scale } from '../../../scripts/testing/blots';
import { rung } from '../../../scripts/testing/node-library';
import { tinyDino } from '../../../scripts/testing/tiny-dinov2';

const imported = (entries) =>
  rung.importBackbone({
    files: Object.entries(entries).flatMap(([name, bytes]) => (bytes ? new File([bytes], `dino/${name}`) : [])),
  });

test.each([
  [{ ...tinyDino(), 'config.json': undefined }, 'dino/model.safetensors is a DINOv2, and needs its config.json'],
  [{ ...tinyDino(), 'preprocessor_config.json': '<html>' }, 'dino/preprocessor_config.json is not JSON'],
  [tinyDino({ use_swiglu_ffn: true }), 'dino/config.json has no usable "use_swiglu_ffn"'],
  [tinyDino({ model_type: 'dinov2_with_registers' }), 'dino/config.json has no usable "model_type"'],
  [tinyDino({ num_hidden_layers: 1e9 }), 'dino/model.safetensors holds no "encoder.layer.2.'],
  [tinyDino({ hidden_size: 3e9 }), 'dino/model.safetensors has 24 numbers in'],
])(
  'a DINOv2 folder that is not whole, or of another kind, is refused with the file and the cause: %#',
  async (entries, cause) => {
    await expect(imported(entries)).rejects.toMatchObject({
      code: 'bad-input',
      message: expect.stringContaining(cause),
    });
  },
);

test('a DINOv2 that sees nothing is left out of the model, with a note', async () => {
  const extraBackbone = await imported(tinyDino({ layer_norm_eps: 1e30 }));
  const model = await rung.train({
    samples: await blotSamples(45),
    scale,
    effort: 'quick',
    inputSize: 64,
    extraBackbone,
  });
  model.dispose();
  expect(model.extraBackbone).toBe(false);
  expect(model.report.notes.map(({ kind }) => kind)).toContain('extra-backbone');
}, 60_000);

test('DINOv2 as the base, and a MobileNet as the extra backbone, are refused with the way out', async () => {
  const request = { samples: await blotSamples(6), scale };
  const base = new File([await imported(tinyDino())], 'dino.rung');
  await expect(rung.train({ ...request, base })).rejects.toThrow(/^dino\.rung is a DINOv2.*as the extra backbone/);
  await expect(rung.train({ ...request, extraBackbone: 'public/models/age.rung' })).rejects.toThrow(/holds no DINOv2/);
});
