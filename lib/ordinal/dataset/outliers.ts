/** Numbers that would reshape the scale, and are likelier to be slips or codes for "unknown" than labels. */
import { distinct, groupBy } from '../math/lists';
import { MOST_GRADES } from '../scale/from-labels';

/** Slips are at most this share of the labels. Codes may be any. */
const RARE = 0.25;
const OFF_STEP = 0.15;
/** The steps that grades come in, the coarsest first. */
const STEPS = [25, 10, 5, 1, 0.5];

function isCode(value: number): boolean {
  return /^(-9|-?9{2,})$/.test(String(value));
}

/** The values above the lowest gap that dwarfs all below it. `sorted` has one for each label, and `sign` their true sign. */
function pastGap(sorted: readonly number[], sign: 1 | -1): number[] {
  const values = distinct(sorted);
  let widest = 0;
  let below = 0;
  for (let k = 1; k < values.length; widest = Math.max(widest, values[k] - values[k - 1]), k++) {
    while (sorted[below] < values[k]) below++;
    const low = values[0];
    const high = values[k - 1];
    const next = values[k];
    const span = high - low;
    const gap = next - high;
    if (k < 2 || gap <= span) continue;
    const far = values.slice(k).map((value) => sign * value);
    if (far.every(isCode) && gap > 2 * span) return far;
    if (k < 3 || below < (1 - RARE) * sorted.length || gap <= 4 * widest) continue;
    // In a long tail most labels are low and the gaps grow, so a gap must be wide even by that measure.
    const longTail = sorted[below >> 1] - low < 0.3 * span && widest > span / 10;
    const leaps = values.slice(1, k).map((value, i) => (values[i] > 0 ? value / values[i] : 1));
    const byLeaps = high > 0 && leaps.some((leap) => next / high <= 2 * leap);
    if (!longTail || (gap > 8 * span && !byLeaps) || (low >= 0 && (next + 1) / (high + 1) > (high + 1) / (low + 1)))
      return far;
  }
  return [];
}

/** −1 beside 1 to 6 or 0 to 4. Beside 0 and 1, or with other negative numbers, it is a level. */
function loneNegative(values: readonly number[]): number[] {
  const [lowest, next] = values;
  const highest = values[values.length - 1];
  const isLone = Number.isInteger(lowest) && lowest < 0 && next >= 0 && values.length > 2;
  return isLone && ((next > 0 && highest > -lowest) || highest >= -3 * lowest) && (lowest === -1 || highest <= 10)
    ? [lowest]
    : [];
}

/** 3.84 among whole grades. A half grade that repeats is a level. */
function offStep(labels: readonly number[]): number[] {
  for (const step of STEPS) {
    const off = labels.filter((value) => Math.abs(value / step - Math.round(value / step)) > 1e-6);
    const grades = new Set(labels).size - new Set(off).size;
    // A few ages are all multiples of 5 by chance.
    const plain =
      step > 1 ? labels.length >= 12 && grades <= MOST_GRADES && grades > 2 : labels.length >= 5 && grades > 1;
    if (off.length === 0) return [];
    if (!plain || off.length > Math.max(1, OFF_STEP * labels.length)) continue;
    return [...groupBy(off, (value) => value)].flatMap(([value, uses]) =>
      uses.length > 1 && value % 0.5 === 0 ? [] : value,
    );
  }
  return [];
}

/** `findOutliers([21, 34, 38, 45, 384])` is `[384]`. `known` numbers are sure to be levels, and count among the rest. */
export function findOutliers(labels: readonly number[], known: readonly number[] = []): number[] {
  const sorted = [...labels, ...known].sort((a, b) => a - b);
  // A code at one end must not hide a stray at the other.
  const above = pastGap(
    sorted.filter((value) => value > 0 || !isCode(value)),
    1,
  );
  const below = pastGap(sorted.flatMap((value) => (above.includes(value) ? [] : -value)).reverse(), -1);
  const far = new Set([...above, ...below]);
  const near = sorted.filter((value) => !far.has(value));
  const found = [...far, ...loneNegative(distinct(near)), ...offStep(near)];
  return distinct(found)
    .filter((value) => !known.includes(value))
    .sort((a, b) => a - b);
}
