import { refuse, RungError } from '../math/errors';
import { LIMITS } from '../math/limits';
import { distinct } from '../math/lists';
import { clamp, range } from '../math/numbers';
import type { Level, Scale } from '../math/types';

const USUAL_BANDS = 20;

/** Drops the noise of binary fractions: 0.30000000000000004 is 0.3. */
function clean(value: number): number {
  return Number.isInteger(value) ? value + 0 : Number(value.toPrecision(12));
}

function bandsBetween(edges: readonly number[]): Level[] {
  return edges
    .slice(1)
    .map((max, k) => ({ label: `${edges[k]}${edges[0] < 0 ? ' to ' : '–'}${max}`, min: edges[k], max }));
}

/** The decimals that show so many digits of a number. */
function decimalsFor(value: number, digits: number): number {
  return clamp(digits - 1 - Math.floor(Math.log10(value)), 0, 100);
}

function bandsOf(low: number, width: number, count: number): Level[] {
  // Rounding to the width's own digits keeps an edge at zero from coming out as 1e-17.
  return bandsBetween(range(count + 1).map((k) => clean(Number((low + k * width).toFixed(decimalsFor(width, 7))))));
}

/** Edges that take many digits are rounded to two of the width's, the outer ones outward: 1, 31, 60, 90. */
function equalBands(low: number, high: number, count: number): Level[] {
  const width = (high - low) / count;
  const isShort = (value: number): boolean => clean(value) === Number(value.toFixed(decimalsFor(width, 3)));
  if (isShort(low) && isShort(width)) return bandsOf(low, width, count);
  const factor = 10 ** decimalsFor(width, 2);
  const rounding = (k: number): typeof Math.round => (k === 0 ? Math.floor : k === count ? Math.ceil : Math.round);
  return bandsBetween(range(count + 1).map((k) => clean(rounding(k)(clean((low + k * width) * factor)) / factor)));
}

/** At most about twenty bands, with round edges. */
function roundBands(low: number, high: number): Level[] {
  const least = (high - low) / USUAL_BANDS;
  const power = 10 ** Math.floor(Math.log10(least));
  const width = power * ([1, 2, 2.5, 5].find((factor) => factor * power >= least) ?? 10);
  const first = Math.floor(clean(low / width));
  return bandsOf(first * width, width, Math.ceil(clean(high / width)) - first);
}

/** The fewest evenly spaced levels that hold all the numbers. The slack forgives float32 and thirds. */
function evenLevels(sorted: readonly number[]): Level[] | undefined {
  const low = sorted[0];
  const span = sorted[sorted.length - 1] - sorted[0];
  const whole = sorted.every(Number.isInteger);
  for (let steps = 1; steps < LIMITS.levels; steps++) {
    const step = span / steps;
    const misses = (value: number): boolean => Math.abs((value - low) / step - Math.round((value - low) / step)) > 1e-4;
    if (whole ? !Number.isInteger(step) || sorted.some((value) => (value - low) % step !== 0) : sorted.some(misses)) {
      continue;
    }
    return Array.from({ length: steps + 1 }, (_, k) => {
      const digits = Math.min(100, Math.max(0, 4 - Math.floor(Math.log10(step))));
      const value = Number((low + k * step).toFixed(digits)) + 0;
      return { label: String(value), value };
    });
  }
  return undefined;
}

/**
 * Evenly spaced levels at the numbers' greatest common step, used or not: 0, 50, 200 make five levels. Where those
 * would be too many, or where `bands` asks for it, bands of equal width.
 */
export function scaleFromNumbers(values: readonly number[], bands?: number): Scale {
  if (bands !== undefined && !(Number.isInteger(bands) && bands >= 2 && bands <= LIMITS.levels)) {
    const code = bands > LIMITS.levels ? 'limit' : 'bad-input';
    throw new RungError(code, `The number of bands is ${bands}. Give a whole number from 2 to ${LIMITS.levels}.`);
  }
  if (!values.every(Number.isFinite)) refuse('A scale can only be made of finite numbers.');
  const sorted = distinct(values.map(clean)).sort((a, b) => a - b);
  if (sorted.length < 2) return { levels: sorted.map((value) => ({ label: String(value), value })) };
  const low = sorted[0];
  const high = sorted[sorted.length - 1];
  if (bands !== undefined) return { levels: equalBands(low, high, bands) };
  return { levels: evenLevels(sorted) ?? roundBands(low, high) };
}
