import type { Size } from './types';

export type Numbers = ArrayLike<number> & Iterable<number>;

export function range(count: number): number[] {
  return Array.from({ length: count }, (_, i) => i);
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

export function mean(values: Numbers): number {
  return sum(values) / values.length;
}

export function deviation(values: Numbers): number {
  const centre = mean(values);
  return Math.sqrt(mean(Array.from(values, (value) => (value - centre) ** 2)));
}

/** The value at the given share of the sorted values, with no interpolation. */
export function quantile(values: Numbers, share: number): number {
  return Float64Array.from(values).sort()[clamp(Math.floor(share * values.length), 0, values.length - 1)];
}

/** The first of the items with the lowest cost. */
export function best<T>(items: readonly T[], cost: (item: T) => number): T {
  const costs = items.map(cost);
  return items[costs.reduce((lowest, value, i) => (value < costs[lowest] ? i : lowest), 0)];
}

export function pick<T>(values: ArrayLike<T>, rows: readonly number[]): T[] {
  return rows.map((row) => values[row]);
}

export function chunks<T>(items: readonly T[], size: number): T[][] {
  return range(Math.ceil(items.length / size)).map((i) => items.slice(i * size, (i + 1) * size));
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

/** Adds `factor` times `source` to `target`. */
export function addScaled(target: Float32Array, factor: number, source: Float32Array): void {
  for (let i = 0; i < source.length; i++) target[i] += factor * source[i];
}

export function midway(a: Float32Array, b: Float32Array): Float32Array {
  const middle = new Float32Array(a.length);
  for (let i = 0; i < a.length; i++) middle[i] = (a[i] + b[i]) / 2;
  return middle;
}

export function sigmoid(z: number): number {
  return 1 / (1 + Math.exp(-z));
}

/** log(1 + eˣ), in a form that cannot overflow. */
export function softplus(x: number): number {
  return Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x)));
}

/** How many of the increasing `knots` are at or below x. */
export function rank(knots: ArrayLike<number>, x: number): number {
  let low = 0;
  let high = knots.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (knots[middle] <= x) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The piecewise-linear map through the points (xs, ys), which goes on at the given slopes beyond its ends. */
export function interpolate(
  xs: readonly number[],
  ys: readonly number[],
  x: number,
  before = 0,
  after = before,
): number {
  const next = rank(xs, x);
  if (next === 0) return ys[0] + before * (x - xs[0]);
  const slope = next === xs.length ? after : (ys[next] - ys[next - 1]) / (xs[next] - xs[next - 1]);
  return ys[next - 1] + slope * (x - xs[next - 1]);
}

/** How much each knot's value counts in `interpolate` at x. */
export function knotShares(knots: readonly number[], x: number): number[] {
  const only = (knot: number): number[] => knots.map((_, i) => Number(i === knot));
  return knots.map((_, knot) => interpolate(knots, only(knot), x));
}

/** Vectors laid end to end. */
export function joined(vectors: readonly Float32Array[]): Float32Array<ArrayBuffer> {
  return new Float32Array(joinedBytes(vectors).buffer);
}

export function joinedBytes(parts: readonly ArrayBufferView[]): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(sum(parts.map(({ byteLength }) => byteLength)));
  let at = 0;
  for (const { buffer, byteOffset, byteLength } of parts) {
    bytes.set(new Uint8Array(buffer, byteOffset, byteLength), at);
    at += byteLength;
  }
  return bytes;
}

/** The next multiple of four, since devices work on four numbers at a time. */
export function inQuads(count: number): number {
  return 4 * Math.ceil(count / 4);
}

/** Of each row of `length` numbers, the `wanted` that start at `skip`. Zeros make up for any that it lacks. */
export function withRowLength(values: Float32Array, length: number, wanted: number, skip = 0): Float32Array {
  if (length === wanted) return values;
  const result = new Float32Array((values.length / length) * wanted);
  for (let row = 0; row * length < values.length; row++) {
    result.set(values.subarray(row * length + skip, row * length + Math.min(length, skip + wanted)), row * wanted);
  }
  return result;
}

export function sameSize(one: Size, other: Size): boolean {
  return one.width === other.width && one.height === other.height;
}

/** The padding before a side under TensorFlow's `same`: an even side at stride 2 has one less before it than after. */
export function paddingBefore(side: number, stride: number, window = 3): number {
  return (window - 1) / 2 - Number(stride === 2 && side % 2 === 0);
}
