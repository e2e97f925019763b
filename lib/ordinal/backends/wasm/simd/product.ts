/** The matrix product, which is nearly all of the network's work. */
import { FLOAT, limit, multiplyAdd, QUAD } from './lanes';

/** A tile of 4 × 8 sums stays in registers, a panel of b in the first cache, and a block of a in the second. */
const TILE_ROWS: usize = 4;
const PANEL_COLUMNS: usize = 8;
const BLOCK_DEPTH: usize = 256;
const BLOCK_FLOATS: usize = 32768;
const MOST_BLOCK_ROWS: usize = 256;

/** Lays up to eight columns of b side by side. */
function pack(panel: usize, b: usize, down: usize, across: usize, depth: usize, wide: bool): void {
  const second: usize = wide ? 4 * across : 0;
  for (const end = panel + depth * 2 * QUAD; panel < end; panel += 2 * QUAD, b += down) {
    if (across == FLOAT) {
      v128.store(panel, v128.load(b));
      v128.store(panel, v128.load(b + second), 16);
    } else {
      for (let i: usize = 0; i < 4; i++) {
        store<f32>(panel + i * FLOAT, load<f32>(b + i * across));
        store<f32>(panel + i * FLOAT, load<f32>(b + second + i * across), 16);
      }
    }
  }
}

/**
 * Adds `rows` rows of a, times the panel, to c, or to `bias` if that is not 0. A short tile repeats its last row, and a
 * narrow one its columns.
 */
function sweep(
  c: usize,
  cDown: usize,
  bias: usize,
  a: usize,
  aDown: usize,
  aAcross: usize,
  rows: usize,
  panel: usize,
  depth: usize,
  wide: bool,
  low: f32,
  high: f32,
): void {
  const end = panel + depth * 2 * QUAD;
  const second: usize = wide ? QUAD : 0;
  for (let row: usize = 0; row < rows; row += TILE_ROWS) {
    const row1 = min(row + 1, rows - 1);
    const row2 = min(row + 2, rows - 1);
    const row3 = min(row + 3, rows - 1);
    const c0 = c + row * cDown;
    const c1 = c + row1 * cDown;
    const c2 = c + row2 * cDown;
    const c3 = c + row3 * cDown;
    let left0 = v128.load(bias ? bias : c0);
    let left1 = v128.load(bias ? bias : c1);
    let left2 = v128.load(bias ? bias : c2);
    let left3 = v128.load(bias ? bias : c3);
    let right0 = v128.load((bias ? bias : c0) + second);
    let right1 = v128.load((bias ? bias : c1) + second);
    let right2 = v128.load((bias ? bias : c2) + second);
    let right3 = v128.load((bias ? bias : c3) + second);
    let a0 = a + row * aDown;
    let a1 = a + row1 * aDown;
    let a2 = a + row2 * aDown;
    let a3 = a + row3 * aDown;
    let at = panel;
    do {
      const left = v128.load(at);
      const right = v128.load(at, 16);
      const x0 = v128.load32_splat(a0);
      left0 = multiplyAdd(x0, left, left0);
      right0 = multiplyAdd(x0, right, right0);
      const x1 = v128.load32_splat(a1);
      left1 = multiplyAdd(x1, left, left1);
      right1 = multiplyAdd(x1, right, right1);
      const x2 = v128.load32_splat(a2);
      left2 = multiplyAdd(x2, left, left2);
      right2 = multiplyAdd(x2, right, right2);
      const x3 = v128.load32_splat(a3);
      left3 = multiplyAdd(x3, left, left3);
      right3 = multiplyAdd(x3, right, right3);
      a0 += aAcross;
      a1 += aAcross;
      a2 += aAcross;
      a3 += aAcross;
      at += 2 * QUAD;
    } while (at < end);
    const lows = f32x4.splat(low);
    const highs = f32x4.splat(high);
    v128.store(c0, limit(left0, lows, highs));
    v128.store(c1, limit(left1, lows, highs));
    v128.store(c2, limit(left2, lows, highs));
    v128.store(c3, limit(left3, lows, highs));
    v128.store(c0 + second, limit(right0, lows, highs));
    v128.store(c1 + second, limit(right1, lows, highs));
    v128.store(c2 + second, limit(right2, lows, highs));
    v128.store(c3 + second, limit(right3, lows, highs));
  }
}

/**
 * c = limit(c + a · b), with c of `rows` × `columns`. Each of a and b is given with the floats from one of its rows to
 * the next and from one column to the next, so either may be transposed. `panel` is 8 kB of scratch. With
 * `bias`, that one row stands for every row of c, which is then only written.
 */
export function addProduct(
  c: usize,
  rows: usize,
  columns: usize,
  depth: usize,
  a: usize,
  aDown: usize,
  aAcross: usize,
  b: usize,
  bDown: usize,
  bAcross: usize,
  low: f32,
  high: f32,
  panel: usize,
  bias: usize = 0,
): void {
  const blockRows = min(MOST_BLOCK_ROWS, BLOCK_FLOATS / min(depth, BLOCK_DEPTH)) & ~3;
  for (let row: usize = 0; row < rows; row += blockRows) {
    for (let done: usize = 0; done < depth; done += BLOCK_DEPTH) {
      const part = min(BLOCK_DEPTH, depth - done);
      const last = done + part == depth;
      for (let column: usize = 0; column < columns; column += PANEL_COLUMNS) {
        const wide = column + 4 < columns;
        pack(panel, b + FLOAT * (done * bDown + column * bAcross), FLOAT * bDown, FLOAT * bAcross, part, wide);
        sweep(
          c + FLOAT * (row * columns + column),
          FLOAT * columns,
          bias && done == 0 ? bias + FLOAT * column : 0,
          a + FLOAT * (row * aDown + done * aAcross),
          FLOAT * aDown,
          FLOAT * aAcross,
          min(blockRows, rows - row),
          panel,
          part,
          wide,
          last ? low : -Infinity,
          last ? high : Infinity,
        );
      }
    }
  }
}
