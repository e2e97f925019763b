/**
 * The depthwise convolution at stride 1. Four channels slide along a row with their nine weights in registers, so each
 * pixel that is loaded serves three outputs.
 */
import { limit, multiplyAdd, QUAD } from './lanes';

/** `tap` is the bytes from one tap's weights to the next's. Backward from the last, that gives the gradient by the input. */
export function slideRow(
  to: usize,
  row: usize,
  hasAbove: bool,
  hasBelow: bool,
  width: usize,
  bytes: usize,
  layer: usize,
  tap: usize,
  biases: usize,
  zeros: usize,
  low: f32,
  high: f32,
): void {
  const length = width * bytes;
  const lows = f32x4.splat(low);
  const highs = f32x4.splat(high);
  for (let at: usize = 0; at < bytes; at += QUAD) {
    // A missing row reads the middle one, with weights of zero.
    const above = hasAbove ? layer + at : zeros;
    const below = hasBelow ? layer + at + 6 * tap : zeros;
    const w0 = v128.load(above);
    const w1 = v128.load(hasAbove ? above + tap : zeros);
    const w2 = v128.load(hasAbove ? above + 2 * tap : zeros);
    const w3 = v128.load(layer + at + 3 * tap);
    const w4 = v128.load(layer + at + 4 * tap);
    const w5 = v128.load(layer + at + 5 * tap);
    const w6 = v128.load(below);
    const w7 = v128.load(hasBelow ? below + tap : zeros);
    const w8 = v128.load(hasBelow ? below + 2 * tap : zeros);
    const up = hasAbove ? length : 0;
    const down = hasBelow ? length : 0;
    let from = row + at;
    let target = to + at;
    // The sums of the output under the pixel in hand, and of the next.
    let here = v128.load(biases + at);
    let next = here;
    for (const end = from + length; from < end; from += bytes) {
      const upper = v128.load(from - up);
      const middle = v128.load(from);
      const lower = v128.load(from + down);
      const last = multiplyAdd(lower, w8, multiplyAdd(middle, w5, multiplyAdd(upper, w2, here)));
      here = multiplyAdd(lower, w7, multiplyAdd(middle, w4, multiplyAdd(upper, w1, next)));
      next = multiplyAdd(lower, w6, multiplyAdd(middle, w3, multiplyAdd(upper, w0, v128.load(biases + at))));
      // The first pixel ends no output. What it stores, the second overwrites.
      v128.store(target, limit(last, lows, highs));
      target = from + to - row;
    }
    v128.store(target, limit(here, lows, highs));
  }
}

function add(to: usize, sum: v128): void {
  v128.store(to, f32x4.add(v128.load(to), sum));
}

/** Adds what a row of the map, read by a row of the output, gives to the gradients of three taps in a row. */
export function addTapGradients(gradient: usize, row: usize, outputGradient: usize, width: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += QUAD) {
    let left = f32x4.splat(0);
    let middle = left;
    let right = left;
    let lastPixel = left;
    let lastBy = left;
    for (let x = at, end = at + width * bytes; x < end; x += bytes) {
      const pixel = v128.load(row + x);
      const by = v128.load(outputGradient + x);
      left = multiplyAdd(lastPixel, by, left);
      middle = multiplyAdd(pixel, by, middle);
      right = multiplyAdd(pixel, lastBy, right);
      lastPixel = pixel;
      lastBy = by;
    }
    add(gradient + at, left);
    add(gradient + at + bytes, middle);
    add(gradient + at + 2 * bytes, right);
  }
}
