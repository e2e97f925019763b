/**
 * The 3×3 depthwise convolution of one picture, and its gradients. `top` and `left` are the padding before the map,
 * `zeros` is a pixel of them, and `taps` is scratch for the nine addresses that the pixel in hand reads.
 */
import { addScaled, FLOAT, gate, limit, multiplyAdd, QUAD } from './lanes';
import { addTapGradients, slideRow } from './sliding';

function findTaps(
  taps: usize,
  map: usize,
  height: i32,
  width: i32,
  bytes: usize,
  top: i32,
  left: i32,
  zeros: usize,
): void {
  for (let y = top; y < top + 3; y++) {
    for (let x = left; x < left + 3; x++, taps += FLOAT) {
      store<usize>(taps, u32(y) < u32(height) && u32(x) < u32(width) ? map + usize(y * width + x) * bytes : zeros);
    }
  }
}

function sumTaps(to: usize, taps: usize, layer: usize, bias: usize, bytes: usize, low: f32, high: f32): void {
  const lows = f32x4.splat(low);
  const highs = f32x4.splat(high);
  for (let at: usize = 0; at < bytes; at += QUAD) {
    const weights = layer + at;
    let upper = multiplyAdd(v128.load(load<usize>(taps) + at), v128.load(weights), v128.load(bias + at));
    upper = multiplyAdd(v128.load(load<usize>(taps, 4) + at), v128.load(weights + bytes), upper);
    upper = multiplyAdd(v128.load(load<usize>(taps, 8) + at), v128.load(weights + 2 * bytes), upper);
    upper = multiplyAdd(v128.load(load<usize>(taps, 12) + at), v128.load(weights + 3 * bytes), upper);
    let lower = f32x4.mul(v128.load(load<usize>(taps, 16) + at), v128.load(weights + 4 * bytes));
    lower = multiplyAdd(v128.load(load<usize>(taps, 20) + at), v128.load(weights + 5 * bytes), lower);
    lower = multiplyAdd(v128.load(load<usize>(taps, 24) + at), v128.load(weights + 6 * bytes), lower);
    lower = multiplyAdd(v128.load(load<usize>(taps, 28) + at), v128.load(weights + 7 * bytes), lower);
    lower = multiplyAdd(v128.load(load<usize>(taps, 32) + at), v128.load(weights + 8 * bytes), lower);
    v128.store(to + at, limit(f32x4.add(upper, lower), lows, highs));
  }
}

export function depthwise(
  output: usize,
  map: usize,
  layer: usize,
  height: i32,
  width: i32,
  channels: usize,
  stride: i32,
  top: i32,
  left: i32,
  taps: usize,
  zeros: usize,
  low: f32,
  high: f32,
): void {
  const bytes = FLOAT * channels;
  if (stride == 1) {
    for (let y = 0, length = width * bytes; y < height; y++, output += length, map += length)
      slideRow(output, map, y > 0, y + 1 < height, width, bytes, layer, bytes, layer + 9 * bytes, zeros, low, high);
    return;
  }
  for (let y = 0; y < height; y += stride) {
    for (let x = 0; x < width; x += stride, output += bytes) {
      findTaps(taps, map, height, width, bytes, y - top, x - left, zeros);
      sumTaps(output, taps, layer, layer + 9 * bytes, bytes, low, high);
    }
  }
}

/** Each pixel of the map gathers from the output pixels that read it, so the same sum serves. */
export function depthwiseInputGradient(
  mapGradient: usize,
  map: usize,
  outputGradient: usize,
  layer: usize,
  height: i32,
  width: i32,
  channels: usize,
  stride: i32,
  top: i32,
  left: i32,
  taps: usize,
  zeros: usize,
): void {
  const bytes = FLOAT * channels;
  if (stride == 1) {
    const last = layer + 8 * bytes;
    for (
      let y = 0, length = width * bytes;
      y < height;
      y++, mapGradient += length, map += length, outputGradient += length
    ) {
      slideRow(
        mapGradient,
        outputGradient,
        y > 0,
        y + 1 < height,
        width,
        bytes,
        last,
        -bytes,
        zeros,
        zeros,
        -Infinity,
        Infinity,
      );
      gate(mapGradient, map, length);
    }
    return;
  }
  const shift = stride - 1;
  const columns = (width + shift) >> shift;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++, mapGradient += bytes, map += bytes) {
      let tap = taps;
      for (let down = y + top; down > y + top - 3; down--) {
        for (let across = x + left; across > x + left - 3; across--, tap += FLOAT) {
          const read = u32(down) < u32(height) && u32(across) < u32(width) && ((down | across) & shift) == 0;
          store<usize>(
            tap,
            read ? outputGradient + usize((down >> shift) * columns + (across >> shift)) * bytes : zeros,
          );
        }
      }
      sumTaps(mapGradient, taps, layer, zeros, bytes, -Infinity, Infinity);
      gate(mapGradient, map, bytes);
    }
  }
}

/** Adds this picture's part to the gradient by the layer, bias included. */
export function addDepthwiseWeightGradient(
  gradient: usize,
  map: usize,
  outputGradient: usize,
  height: i32,
  width: i32,
  channels: usize,
  stride: i32,
  top: i32,
  left: i32,
  taps: usize,
  zeros: usize,
): void {
  const bytes = FLOAT * channels;
  if (stride == 1) {
    for (let y = 0, length = width * bytes; y < height; y++, outputGradient += length) {
      for (let read = max(y - 1, 0); read <= min(y + 1, height - 1); read++)
        addTapGradients(gradient + 3 * (read - y + 1) * bytes, map + read * length, outputGradient, width, bytes);
      for (let x = 0; x < width; x++) addScaled(gradient + 9 * bytes, outputGradient + x * bytes, bytes, 1);
    }
    return;
  }
  for (let y = 0; y < height; y += stride) {
    for (let x = 0; x < width; x += stride, outputGradient += bytes) {
      findTaps(taps, map, height, width, bytes, y - top, x - left, zeros);
      for (let tap: usize = 0; tap < 9; tap++) {
        const from = load<usize>(taps + FLOAT * tap);
        const to = gradient + tap * bytes;
        for (let at: usize = 0; at < bytes && from != zeros; at += QUAD) {
          v128.store(to + at, multiplyAdd(v128.load(from + at), v128.load(outputGradient + at), v128.load(to + at)));
        }
      }
      addScaled(gradient + 9 * bytes, outputGradient, bytes, 1);
    }
  }
}
