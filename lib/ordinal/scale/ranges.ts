import type { Level } from '../math/types';
import { tidy } from '../text/typed';
import { parseNumber, splitUnit, type DecimalMark } from './numbers';

export type Range = Pick<Level, 'min' | 'max'>;

const NUMBER = String.raw`([-−]?\d+(?:[.,]\d+)?)`;
const WHOLE_OR_POINT = String.raw`([-−]?\d+(?:\.\d+)?)`;
const BETWEEN = [
  new RegExp(String.raw`^${NUMBER}%? ?(?:[-‐‑–—−~]|\.\.|to) ?${NUMBER}$`),
  new RegExp(String.raw`^[([] ?${WHOLE_OR_POINT} ?, ?${WHOLE_OR_POINT} ?[)\]]$`),
  new RegExp(String.raw`^[([] ?${NUMBER} ?[;–-] ?${NUMBER} ?[)\]]$`),
];
const ABOVE = [
  new RegExp(String.raw`^${NUMBER} ?(?:\+|plus|(?:and|or|&) (?:over|above|up|more|older|higher))$`),
  new RegExp(String.raw`^(?:>=?|≥|over|above|at least|(?:more|greater|older|higher) than) ?${NUMBER}$`),
  new RegExp(String.raw`^[([]${WHOLE_OR_POINT}, ?inf[)\]]$`),
];
const BELOW = [
  new RegExp(String.raw`^${NUMBER} ?(?:and|or|&) (?:under|below|less|fewer|younger|lower)$`),
  new RegExp(String.raw`^(?:<=?|≤|under|below|up to|at most|(?:less|fewer|younger|lower) than) ?${NUMBER}$`),
  new RegExp(String.raw`^[([]-inf, ?${WHOLE_OR_POINT}[)\]]$`),
];

/** `3-9` and `(3, 9)` are 3 to 9. `70+` and `more than 70` start at 70. */
function parseRange(label: string, decimal: DecimalMark = '.'): Range | undefined {
  const text = label.toLowerCase().replaceAll('_', ' ').replace(/^'/, '');
  const ends = (patterns: RegExp[]): (number | undefined)[] =>
    (patterns.map((pattern) => pattern.exec(text)).find(Boolean) ?? [])
      .slice(1)
      .map((end) => parseNumber(end, decimal));
  const [low, high] = ends(BETWEEN);
  if (low !== undefined && high !== undefined) return low <= high ? { min: low, max: high } : undefined;
  const [min] = ends(ABOVE);
  const [max] = ends(BELOW);
  if (min !== undefined) return { min };
  return max === undefined ? undefined : { max };
}

/** A label with the numbers that it stands for: `parseLevel('70+')` is `{ label: '70+', min: 70 }`. */
export function parseLevel(label: string, decimal: DecimalMark = '.'): Level {
  const { text } = splitUnit(tidy(label));
  const value = parseNumber(text, decimal);
  return value === undefined ? { label, ...parseRange(text, decimal) } : { label, value };
}

/** An open range shrunk to its one end, since it reaches only as far as the next level: `<5` stops at `0`. */
export function closed({ value, min, max }: Omit<Level, 'label'>): Required<Range> {
  return { min: value ?? min ?? max ?? NaN, max: value ?? max ?? min ?? NaN };
}

/** A number by which numbers and ranges sort: `<5`, then `5`, then `5+`. A word has NaN. */
export function positionOf(level: Omit<Level, 'label'>): number {
  const { min, max } = closed(level);
  const side = Number(level.min !== undefined) - Number(level.max !== undefined);
  return (min + max) / 2 + side * 1e-9 * Math.max(1, Math.abs(min));
}

/** Ranges that only touch, like `0-10` and `10-20`, do not overlap. */
export function overlap(a: Range, b: Range): boolean {
  return (a.min ?? -Infinity) < (b.max ?? Infinity) && (b.min ?? -Infinity) < (a.max ?? Infinity);
}
