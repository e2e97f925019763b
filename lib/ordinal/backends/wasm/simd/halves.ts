import { FLOAT, QUAD } from './lanes';

/** Widens `count` float16 numbers, which lie in the second half of their own room, to fill it. */
export function widen(room: usize, count: usize): void {
  const end = room + FLOAT * count;
  for (let from = room + 2 * count; room < end; from += 8, room += QUAD) {
    const bits = v128.load16x4_u(from);
    const size = i32x4.shl(v128.and(bits, i32x4.splat(0x7fff)), 13);
    // Multiplying by 2¹¹² moves the exponent to float32's bias, and serves the subnormal numbers too.
    const value = f32x4.mul(size, i32x4.splat(0x77800000));
    const endless = v128.and(i32x4.ge_u(size, i32x4.splat(0x0f800000)), i32x4.splat(0x7f800000));
    const sign = i32x4.shl(v128.and(bits, i32x4.splat(0x8000)), 16);
    v128.store(room, v128.or(v128.or(value, endless), sign));
  }
}
