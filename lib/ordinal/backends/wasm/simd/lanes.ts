// This folder is AssemblyScript. Its functions work on addresses in bytes, four floats at a time. They allocate nothing
// themselves, and every count of channels or columns is a multiple of four.

export const FLOAT: usize = 4;
export const QUAD: usize = 16;

/** a · b + c */
export function multiplyAdd(a: v128, b: v128, c: v128): v128 {
  return ASC_FEATURE_RELAXED_SIMD ? f32x4.relaxed_madd(a, b, c) : f32x4.add(f32x4.mul(a, b), c);
}

/** NaN stays NaN, so that a run that diverges is seen to. */
export function limit(value: v128, low: v128, high: v128): v128 {
  return f32x4.pmin(f32x4.pmax(value, low), high);
}

/** Adds `factor` times the bytes at `from` to those at `to`. */
export function addScaled(to: usize, from: usize, bytes: usize, factor: f32): void {
  const scale = f32x4.splat(factor);
  for (let at: usize = 0; at < bytes; at += QUAD) {
    v128.store(to + at, multiplyAdd(v128.load(from + at), scale, v128.load(to + at)));
  }
}

/** Zeroes a gradient wherever the ReLU6 that gave `map` was at one of its limits. */
export function gate(gradient: usize, map: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += QUAD) {
    const value = v128.load(map + at);
    const open = v128.and(f32x4.gt(value, f32x4.splat(0)), f32x4.lt(value, f32x4.splat(6)));
    v128.store(gradient + at, v128.and(v128.load(gradient + at), open));
  }
}
