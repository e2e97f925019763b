/** 1×1 convolutions and their gradients. Rows are pixels. Each works a block at a time, while that is in the cache. */
import { addScaled, FLOAT, gate, QUAD } from './lanes';
import { addProduct } from './product';

const BLOCK: usize = 128;

/** `residual` has `kept` channels. With none, it is not read. */
export function pointwise(
  output: usize,
  map: usize,
  layer: usize,
  residual: usize,
  rows: usize,
  inputs: usize,
  outputs: usize,
  kept: usize,
  low: f32,
  high: f32,
  panel: usize,
): void {
  const bytes = FLOAT * outputs;
  const bias = layer + inputs * bytes;
  for (let start: usize = 0; start < rows; start += BLOCK) {
    const count = min(BLOCK, rows - start);
    for (let row = start; row < start + count && kept > 0; row++) {
      const to = output + row * bytes;
      for (let at: usize = 0; at < bytes; at += QUAD) v128.store(to + at, v128.load(bias + at));
      addScaled(to, residual + FLOAT * row * kept, FLOAT * kept, 1);
    }
    const from = map + FLOAT * start * inputs;
    const block = output + start * bytes;
    addProduct(block, count, outputs, inputs, from, inputs, 1, layer, outputs, 1, low, high, panel, kept ? 0 : bias);
  }
}

/** Adds the gradient by the input to what `inputGradient` holds. */
export function addPointwiseInputGradient(
  inputGradient: usize,
  outputGradient: usize,
  layer: usize,
  rows: usize,
  inputs: usize,
  outputs: usize,
  panel: usize,
): void {
  addProduct(
    inputGradient,
    rows,
    inputs,
    outputs,
    outputGradient,
    outputs,
    1,
    layer,
    1,
    outputs,
    -Infinity,
    Infinity,
    panel,
  );
}

/** `meansGradient` has a row of `length` floats for each picture of `pixels` rows. With no `outputs`, nothing lies above. */
export function poolInputGradient(
  mapGradient: usize,
  map: usize,
  meansGradient: usize,
  outputGradient: usize,
  layer: usize,
  rows: usize,
  inputs: usize,
  outputs: usize,
  pixels: usize,
  length: usize,
  panel: usize,
): void {
  const bytes = FLOAT * inputs;
  const share = f32x4.splat(1 / f32(pixels));
  for (let start: usize = 0; start < rows; start += BLOCK) {
    const count = min(BLOCK, rows - start);
    for (let row = start; row < start + count; row++) {
      const from = meansGradient + FLOAT * (row / pixels) * length;
      const to = mapGradient + row * bytes;
      for (let at: usize = 0; at < bytes; at += QUAD) v128.store(to + at, f32x4.mul(v128.load(from + at), share));
    }
    const block = mapGradient + start * bytes;
    if (outputs > 0)
      addPointwiseInputGradient(block, outputGradient + FLOAT * start * outputs, layer, count, inputs, outputs, panel);
    gate(block, map + start * bytes, count * bytes);
  }
}

/** The gradient by the layer, bias included. */
export function pointwiseWeightGradient(
  gradient: usize,
  map: usize,
  outputGradient: usize,
  rows: usize,
  inputs: usize,
  outputs: usize,
  panel: usize,
): void {
  const bytes = FLOAT * outputs;
  memory.fill(gradient, 0, (inputs + 1) * bytes);
  addProduct(gradient, inputs, outputs, rows, map, 1, inputs, outputGradient, outputs, 1, -Infinity, Infinity, panel);
  for (let row: usize = 0; row < rows; row++)
    addScaled(gradient + inputs * bytes, outputGradient + row * bytes, bytes, 1);
}
