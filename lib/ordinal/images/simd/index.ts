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

/**
 * Row `v` of a warp, of `count` pixels. `map` holds a, b, c, d, x and y. What lies beyond is left alone if `black`. It
 * reads up to a row and eight bytes past the input.
 */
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
  // Each pair is an x and a y.
  const byU = f64x2(load<f64>(map), load<f64>(map, 16));
  const fromV = f64x2.mul(f64x2(load<f64>(map, 8), load<f64>(map, 24)), f64x2.splat(v));
  const size = f64x2(width, height);
  const last = f64x2(width - 1, height - 1);
  const zero = f64x2.splat(0);
  const below: usize = 3 * width;
  for (let u = 0.5; u < count; u++, target += 3) {
    const exact = f64x2.add(f64x2.add(f64x2.mul(byU, f64x2.splat(u)), fromV), v128.load(map, 32));
    if (black && v128.any_true(v128.or(f64x2.lt(exact, zero), f64x2.gt(exact, size)))) continue;
    const place = f64x2.pmin(f64x2.pmax(f64x2.sub(exact, f64x2.splat(0.5)), zero), last);
    const whole = f64x2.floor(place);
    const share = f64x2.sub(place, whole);
    const across = v128.shuffle<i64>(share, share, 0, 0);
    const down = upperPair(share);
    const pixel = toIntegers(whole);
    const start = input + 3 * usize(i32x4.extract_lane(pixel, 2) * width + i32x4.extract_lane(pixel, 0));
    // Two pixels of each row. One beyond the picture has no share.
    const upper = i16x8.extend_low_i8x16_u(v128.load64_zero(start));
    const lower = i16x8.extend_low_i8x16_u(v128.load64_zero(start + below));
    const upperLeft = i32x4.extend_low_i16x8_u(upper);
    const lowerLeft = i32x4.extend_low_i16x8_u(lower);
    const upperStep = i32x4.sub(secondPixel(upper), upperLeft);
    const lowerStep = i32x4.sub(secondPixel(lower), lowerLeft);
    const redGreen = blend(upperLeft, upperStep, lowerLeft, lowerStep, across, down);
    const blue = blend(
      upperPair(upperLeft),
      upperPair(upperStep),
      upperPair(lowerLeft),
      upperPair(lowerStep),
      across,
      down,
    );
    v128.store8_lane(target, redGreen, 0);
    v128.store8_lane(target, redGreen, 8, 1);
    v128.store8_lane(target, blue, 0, 2);
  }
}

/** Adding 2⁵² rounds a number that is not negative, a half to even, and leaves the integer in its lowest bits. */
function toIntegers(pair: v128): v128 {
  return f64x2.add(pair, f64x2.splat(4503599627370496));
}

function secondPixel(shorts: v128): v128 {
  return i32x4.extend_low_i16x8_u(v128.shuffle<i16>(shorts, shorts, 3, 4, 5, 6, 7, 7, 7, 7));
}

/** Two channels of a bilinear sample, from each row's left pixel and its step to the right one. */
function blend(upperLeft: v128, upperStep: v128, lowerLeft: v128, lowerStep: v128, across: v128, down: v128): v128 {
  const upper = f64x2.add(
    f64x2.convert_low_i32x4_s(upperLeft),
    f64x2.mul(across, f64x2.convert_low_i32x4_s(upperStep)),
  );
  const lower = f64x2.add(
    f64x2.convert_low_i32x4_s(lowerLeft),
    f64x2.mul(across, f64x2.convert_low_i32x4_s(lowerStep)),
  );
  return toIntegers(f64x2.add(upper, f64x2.mul(down, f64x2.sub(lower, upper))));
}
