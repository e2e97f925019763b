import fc from 'fast-check';
import { expect, test } from 'vitest';
import { binary } from '../../../scripts/testing/binaries';
import { seeded } from '../math/random';
import { JS_LOOPS, triangles } from './loops';
import { simdLoops } from './simd-loops';

const simd = simdLoops((await WebAssembly.instantiate(await binary('kernels-pixels.wasm'))).instance);
const side = fc.integer({ min: 1, max: 70 });
const share = fc.double({ min: 0, max: 0.45, noNaN: true });

function noise(length: number) {
  const random = seeded(length);
  return new Uint8ClampedArray(length).map(() => 300 * random() - 20);
}

function sourceOf(width: number, height: number) {
  const rgba = noise(4 * width * height);
  return { width, height, row: (y: number) => rgba.subarray(4 * width * y, 4 * width * (y + 1)) };
}

test('stretching gives the very bytes that the script gives', () => {
  fc.assert(
    fc.property(side, side, side, side, share, share, (width, height, across, down, start, end) => {
      const columns = triangles(start * width, (1 - start - end) * width, across, width);
      const rows = triangles(end * height, (1 - start - end) * height, down, height);
      const [ours, script] = [simd, JS_LOOPS].map((loops) => loops.stretch(sourceOf(width, height), columns, rows));
      expect(Buffer.compare(Buffer.from(ours), Buffer.from(script))).toBe(0);
    }),
  );
});

test('warping gives the very bytes that the script gives', () => {
  const map = fc.array(fc.integer({ min: -40, max: 40 }), { minLength: 6, maxLength: 6 });
  fc.assert(
    fc.property(side, side, side, map, fc.boolean(), (width, height, size, [a, b, c, d, x, y], black) => {
      const input = { width, height, data: noise(3 * width * height) };
      const toInput = { a: a / 20, b: b / 37, c: c / 37, d: d / 20, x, y: y / 2 };
      const [ours, script] = [simd, JS_LOOPS].map((loops) =>
        loops.warp(input, toInput, { width: size, height: 9 }, black),
      );
      expect(Buffer.compare(Buffer.from(ours), Buffer.from(script))).toBe(0);
    }),
  );
});

test('a picture too tall for its memory is stretched all the same', () => {
  const tall = { width: 1, height: 40_000, row: () => Uint8ClampedArray.of(10, 20, 30, 255) };
  const bytes = simd.stretch(tall, triangles(0, 1, 64, 1), triangles(0, tall.height, 2, tall.height));
  expect([...bytes.subarray(-3), bytes.length]).toEqual([10, 20, 30, 3 * 64 * 2]);
});
