/**
 * Weights that are stored as float16 stay so until their values are asked for. A network that only predicts never asks:
 * it widens each layer on its way to the device, which spares a first reading megabytes of copying.
 */
import type { Weight } from './mobilenet-v2';
import { dot } from '../math/numbers';

const EXPONENT = 0x7c00;
const SIGN = 0x8000;

let table: Float32Array | undefined;

/** The value of each of the 65,536 patterns. A look-up is several times faster than a browser's own conversion. */
function valueTable(): Float32Array {
  const values = new Float32Array(2 * SIGN).fill(NaN);
  for (let bits = 0, value = 0, step = 2 ** -24; bits <= EXPONENT; bits++, value += step) {
    if (bits >= 2048 && bits % 1024 === 0) step *= 2;
    values[bits] = bits < EXPONENT ? value : Infinity;
    values[SIGN + bits] = -values[bits];
  }
  return values;
}

function widen(halves: Uint16Array, target: Float32Array, at: number): Float32Array {
  const values = (table ??= valueTable());
  for (let i = 0; i < halves.length; i++) target[at + i] = values[halves[i]];
  return target;
}

export function halfWeight(shape: readonly number[], halves: Uint16Array): Weight {
  let values: Float32Array | undefined;
  return {
    shape,
    halves,
    get values() {
      return (values ??= widen(halves, new Float32Array(halves.length), 0));
    },
  };
}

export function sizeOf(weight: Weight): number {
  return (weight.halves ?? weight.values).length;
}

export function copyValues(weight: Weight, target: Float32Array, at: number): void {
  if (weight.halves) widen(weight.halves, target, at);
  else target.set(weight.values, at);
}

export function isAllFinite(weight: Weight): boolean {
  const { halves } = weight;
  if (!halves) return Number.isFinite(dot(weight.values, weight.values));
  for (let i = 0; i < halves.length; i++) if ((halves[i] & EXPONENT) === EXPONENT) return false;
  return true;
}
