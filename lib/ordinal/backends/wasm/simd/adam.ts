import { FLOAT, multiplyAdd, QUAD } from './lanes';

/** Moves a layer of three planes in place. Its last row is the bias, whose rate is 1. */
export function adam(
  layer: usize,
  gradient: usize,
  rates: usize,
  rows: usize,
  columns: usize,
  size: f32,
  beta1: f32,
  beta2: f32,
  epsilon: f32,
): void {
  const bytes = FLOAT * columns;
  const plane = rows * bytes;
  for (let row: usize = 0; row < rows; row++, layer += bytes, gradient += bytes) {
    for (let at: usize = 0; at < bytes; at += QUAD) {
      const slope = v128.load(gradient + at);
      const square = f32x4.mul(slope, slope);
      const weight = layer + at;
      const first = multiplyAdd(f32x4.sub(v128.load(weight + plane), slope), f32x4.splat(beta1), slope);
      const second = multiplyAdd(f32x4.sub(v128.load(weight + 2 * plane), square), f32x4.splat(beta2), square);
      const rate = f32x4.mul(row + 1 < rows ? v128.load(rates + at) : f32x4.splat(1), f32x4.splat(-size));
      const move = f32x4.div(first, f32x4.add(f32x4.sqrt(second), f32x4.splat(epsilon)));
      v128.store(weight, multiplyAdd(rate, move, v128.load(weight)));
      v128.store(weight + plane, withoutTiny(first));
      v128.store(weight + 2 * plane, withoutTiny(second));
    }
  }
}

/** The moments of a dead filter decay into subnormal numbers, on which CPUs are many times slower. */
function withoutTiny(value: v128): v128 {
  return v128.andnot(value, f32x4.lt(f32x4.abs(value), f32x4.splat(1e-30)));
}
