import { FLOAT, QUAD } from './lanes';

/** Finite float16 patterns to floats. They may lie in the second half of the floats' place. */
export function widen(floats: usize, patterns: usize, count: usize): void {
  // A pattern's bits, moved to a float's places, stand for a number that is 2¹¹² times too small.
  const places = i32x4.splat(0x8fffe000);
  const factor = i32x4.splat((127 + 112) << 23);
  for (const end = floats + FLOAT * count; floats < end; floats += QUAD, patterns += QUAD / 2)
    v128.store(floats, f32x4.mul(v128.and(i32x4.shl(v128.load16x4_s(patterns), 13), places), factor));
}
