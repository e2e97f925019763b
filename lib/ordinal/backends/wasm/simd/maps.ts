/** What else is done to the map of one picture. */
import { addScaled, FLOAT, QUAD } from './lanes';

/** Lays out the window of each output pixel of the stem as a row, which makes the stem a 1×1 convolution. */
export function gatherWindows(
  rows: usize,
  picture: usize,
  height: i32,
  width: i32,
  size: i32,
  top: i32,
  left: i32,
): void {
  for (let y = -top; y < height - top; y += 2) {
    for (let x = -left; x < width - left; x += 2) {
      for (let down = y; down < y + size; down++) {
        for (let across = x; across < x + size; across++, rows += 3 * FLOAT) {
          const inside = u32(down) < u32(height) && u32(across) < u32(width);
          const from = picture + 3 * FLOAT * usize(down * width + across);
          store<u64>(rows, inside ? load<u64>(from) : 0);
          store<u32>(rows, inside ? load<u32>(from, 8) : 0, 8);
        }
      }
    }
  }
}

export function maxPool(output: usize, map: usize, height: usize, width: usize, channels: usize): void {
  const bytes = FLOAT * channels;
  for (let y: usize = 0; y < height; y += 2) {
    for (let x: usize = 0; x < width; x += 2, output += bytes) {
      for (let at: usize = 0; at < bytes; at += QUAD) {
        const upper = map + (y * width + x) * bytes + at;
        const lower = upper + width * bytes;
        const left = f32x4.pmax(v128.load(upper), v128.load(lower));
        v128.store(output + at, f32x4.pmax(left, f32x4.pmax(v128.load(upper + bytes), v128.load(lower + bytes))));
      }
    }
  }
}

export function squaredDeviations(output: usize, map: usize, means: usize, pixels: usize, channels: usize): void {
  const bytes = FLOAT * channels;
  for (let pixel: usize = 0; pixel < pixels; pixel++, map += bytes, output += bytes) {
    for (let at: usize = 0; at < bytes; at += QUAD) {
      const distance = f32x4.sub(v128.load(map + at), v128.load(means + at));
      v128.store(output + at, f32x4.mul(distance, distance));
    }
  }
}

/** A pixel lies between two of the smaller map's. It takes 3/4 from the nearer: the later one, if it is even. */
function shareOf(later: i32, position: i32): f32 {
  return later == (position & 1) ? 0.25 : 0.75;
}

export function upsampleAdd(output: usize, map: usize, half: usize, height: i32, width: i32, channels: usize): void {
  const bytes = FLOAT * channels;
  memory.copy(output, map, usize(height * width) * bytes);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++, output += bytes) {
      for (let corner = 0; corner < 4; corner++) {
        const down = min(max(y + (corner & 2) - 1, 0), height - 1) >> 1;
        const across = min(max(x + 2 * (corner & 1) - 1, 0), width - 1) >> 1;
        const share = shareOf(corner >> 1, y) * shareOf(corner & 1, x);
        addScaled(output, half + usize(down * (width >> 1) + across) * bytes, bytes, share);
      }
    }
  }
}

export function globalAveragePool(means: usize, map: usize, pixels: usize, channels: usize): void {
  const bytes = FLOAT * channels;
  memory.fill(means, 0, bytes);
  for (let pixel: usize = 0; pixel < pixels; pixel++) addScaled(means, map + pixel * bytes, bytes, 1 / f32(pixels));
}
