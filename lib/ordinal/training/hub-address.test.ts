import { expect, test } from 'vitest';
import { weightsAddress } from './import-backbone';

const MODEL = 'https://huggingface.co/google/mobilenet_v2_1.0_224';

test.each([
  ['google/mobilenet_v2_1.0_224', 'main/model.safetensors'],
  ['hf.co/google/mobilenet_v2_1.0_224/', 'main/model.safetensors'],
  [`${MODEL}?library=transformers#usage`, 'main/model.safetensors'],
  [`${MODEL}/tree/main`, 'main/model.safetensors'],
  [`${MODEL}/tree/v1.0/runs/best`, 'v1.0/runs/best/model.safetensors'],
  [`${MODEL}/blob/main/model.safetensors`, 'main/model.safetensors'],
  [`${MODEL}/blob/main/config.json`, 'main/model.safetensors'],
  [`${MODEL}/blob/refs%2Fpr%2F2/blob/other.safetensors`, 'refs%2Fpr%2F2/blob/other.safetensors'],
  [`${MODEL}/raw/main/model.safetensors`, 'main/model.safetensors'],
  [`${MODEL}/resolve/main/model.safetensors?download=true`, 'main/model.safetensors'],
])('%s leads to the file itself', (source, file) => {
  expect(weightsAddress(source)).toBe(`${MODEL}/resolve/${file}`);
});

test.each(['https://example.org/a/b/blob/main/w.safetensors?key=1', 'https://huggingface.co.example.org/a/b'])(
  '%s is on another host, and stays',
  (address) => expect(weightsAddress(address)).toBe(address),
);
