// This folder is AssemblyScript: the loops of ../loops.ts, on addresses in bytes. Each rounds where its JavaScript does, so
// that both give the very same bytes. A triangle is its first pixel and its length as integers, and then its weights.

function upperPair(lanes: v128): v128 {
  return v128.shuffle<i64>(lanes, lanes, 1, 1);
}

function toFloats(lower: v128, upper: v128): v128 {
  return v128.shuffle<i64>(f32x4.demote_f64x2_zero(lower), f32x4.demote_f64x2_zero(upper), 0, 2);
}

/** A row of RGBA bytes to `count` pixels of four floats, each under its own triangle. */
export function narrowRow(target: usize, row: usize, triangles: usize, count: usize): void {
  for (const end = target + 16 * count; target < end; target += 16) {
    let from = row + 4 * load<u32>(triangles);
    let lower = f64x2.splat(0);
    let upper = lower;
    const next = triangles + 8 + 4 * load<u32>(triangles, 4);
    for (triangles += 8; triangles < next; triangles += 4, from += 4) {
      const weight = f64x2.splat(load<f32>(triangles));
      const pixel = i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(from)));
      lower = f64x2.add(lower, f64x2.mul(weight, f64x2.convert_low_i32x4_s(pixel)));
      upper = f64x2.add(upper, f64x2.mul(weight, f64x2.convert_low_i32x4_s(upperPair(pixel))));
    }
    v128.store(target, toFloats(lower, upper));
  }
}

/** The narrowed rows under a triangle to one row of RGB bytes. It writes one byte past that row. */
export function blendRows(target: usize, rows: usize, triangle: usize, count: usize): void {
  const end = triangle + 8 + 4 * load<u32>(triangle, 4);
  for (let x: usize = 0; x < count; x++, target += 3) {
    let total = f32x4.splat(0);
    for (let at = triangle + 8, from = rows + 16 * x; at < end; at += 4, from += 16 * count) {
      const weight = f64x2.splat(load<f32>(at));
      const pixel = v128.load(from);
      const lower = f64x2.mul(weight, f64x2.promote_low_f32x4(pixel));
      const upper = f64x2.mul(weight, f64x2.promote_low_f32x4(upperPair(pixel)));
      total = toFloats(
        f64x2.add(f64x2.promote_low_f32x4(total), lower),
        f64x2.add(f64x2.promote_low_f32x4(upperPair(total)), upper),
      );
    }
    const whole = i32x4.trunc_sat_f32x4_s(f32x4.nearest(total));
    const shorts = i16x8.narrow_i32x4_s(whole, whole);
    v128.store32_lane(target, i8x16.narrow_i16x8_u(shorts, shorts), 0);
  }
}

/** Row `v` of a warp, of `count` pixels. `map` holds a, b, c, d, x and y. What lies beyond is left alone if `black`. */
export function warpRow(
  target: usize,
  input: usize,
  width: i32,
  height: i32,
  map: usize,
  v: f64,
  count: f64,
  black: bool,
): void {
  for (let u = 0.5; u < count; u++, target += 3) {
    const exactX = load<f64>(map) * u + load<f64>(map, 8) * v + load<f64>(map, 32);
    const exactY = load<f64>(map, 16) * u + load<f64>(map, 24) * v + load<f64>(map, 40);
    if (black && (exactX < 0 || exactY < 0 || exactX > width || exactY > height)) continue;
    const x = min<f64>(width - 1, max<f64>(0, exactX - 0.5));
    const y = min<f64>(height - 1, max<f64>(0, exactY - 0.5));
    const across = x - floor(x);
    const down = y - floor(y);
    const right: usize = across > 0 ? 3 : 0;
    const below: usize = down > 0 ? 3 * width : 0;
    const start = input + 3 * usize(i32(y) * width + i32(x));
    for (let c: usize = 0; c < 3; c++) {
      const upper = between(load<u8>(start + c), load<u8>(start + c + right), across);
      const lower = between(load<u8>(start + c + below), load<u8>(start + c + below + right), across);
      store<u8>(target + c, u8(nearest(between(upper, lower, down))));
    }
  }
}

function between(from: f64, to: f64, share: f64): f64 {
  return from + share * (to - from);
}
