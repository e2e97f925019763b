/** The second piecewise-linear map: from a score to the scale's own numbers, and back. */
import { interpolate } from './numbers';
import { levelOf } from './scale';
import type { Level, Scale } from './types';

/** A level's numbers at its lower threshold, at its whole score and at its upper threshold. */
type Span = readonly [number, number, number];

const PLACES = [-0.5, 0, 0.5];
/** Every answer asks for them several times, and a scale's levels are never changed in place. */
const knownSpans = new WeakMap<readonly Level[], Span[] | undefined>();

export function isRange({ min, max }: Pick<Level, 'min' | 'max'>): boolean {
  return min !== undefined || max !== undefined;
}

/** The least and the greatest number that a level stands for. An open end is infinite, and a word has NaN. */
export function boundsOf(level: Level): [number, number] {
  const { value, min, max } = level;
  return isRange(level) ? [min ?? value ?? -Infinity, max ?? value ?? Infinity] : [value ?? NaN, value ?? NaN];
}

function risingSpans(levels: readonly Level[]): Span[] | undefined {
  const bounds = levels.map(boundsOf);
  const edges = bounds.map(([low, high], k) => {
    const below = bounds[k - 1]?.[1] ?? low;
    const above = bounds[k + 1]?.[0] ?? high;
    if (!isRange(levels[k])) return [(below + low) / 2, (high + above) / 2];
    const meets = Number.isFinite(above) && (high === Infinity || isRange(levels[k + 1] ?? {}));
    return [low === -Infinity ? below : low, meets ? above : high];
  });
  const width = (k: number): number => edges[k][1] - edges[k][0];
  const spans = edges.map(([start, end], k): Span => {
    const from = start === -Infinity && k === 0 ? Math.max(end > 0 ? 0 : -Infinity, end - width(1)) : start;
    const to = end === Infinity && k > 0 ? start + width(k - 1) : end;
    return [from, isRange(levels[k]) ? (from + to) / 2 : bounds[k][0], to];
  });
  return spans.flat().every((value, i, all) => Number.isFinite(value) && value >= all[Math.max(0, i - 1)])
    ? spans
    : undefined;
}

/**
 * A number sits at its whole score, and reaches halfway to its neighbours. A range lies between its thresholds, and
 * reaches to the start of a range that follows: with `3-9` and `10-19` as levels 1 and 2, a score of 1.5 is 10. An open
 * end is as wide as its neighbour, but stops at zero. The numbers may rise or fall. Words, and numbers out of order,
 * have no spans.
 */
export function spansOf({ levels }: Scale): Span[] | undefined {
  if (levels.length < 2) return undefined;
  if (!knownSpans.has(levels)) {
    const falling = risingSpans(levels.toReversed())?.map(([from, at, to]): Span => [to, at, from]);
    knownSpans.set(levels, risingSpans(levels) ?? falling?.reverse());
  }
  return knownSpans.get(levels);
}

/** -1 where the scale's numbers fall, so that its last level is the lowest. Otherwise 1. */
export function directionOf(scale: Scale): 1 | -1 {
  const spans = spansOf(scale);
  return spans && spans[0][0] > spans[spans.length - 1][2] ? -1 : 1;
}

/** The labels of an interval's two ends, the lower number first. */
export function endLabels(scale: Scale, { low, high }: { low: number; high: number }): string[] {
  return (directionOf(scale) > 0 ? [low, high] : [high, low]).map((level) => scale.levels[level].label);
}

/** It stays within the scale's ends. On levels that stand for 1 to 5, a score of 3.5 is 4.5. */
export function valueOfScore(scale: Scale, score: number): number | undefined {
  const level = levelOf(score, scale.levels.length);
  const span = spansOf(scale)?.[level];
  return span && interpolate(PLACES, span, score - level);
}

/** The other way round. A number between two levels' spans gets the threshold between them. */
export function scoreOfValue(scale: Scale, value: number): number | undefined {
  const values = spansOf(scale)?.flat();
  if (!values) return undefined;
  const sign = directionOf(scale);
  const scores = scale.levels.flatMap((_, level) => PLACES.map((place) => level + place));
  const rising = values.map((each) => sign * each);
  return interpolate(rising, scores, sign * value);
}

/** The lowest and the highest number of a scale that has numbers. */
export function endsOf(scale: Scale): [low: number, high: number] {
  const numbers = spansOf(scale)?.flat() ?? [];
  return [Math.min(...numbers), Math.max(...numbers)];
}

/** The number that each sample stands for: its own, or its level's. One that lies outside its level is no help. */
export function valuesOf(scale: Scale, samples: readonly { level: number; value?: number }[]): (number | undefined)[] {
  const spans = spansOf(scale);
  return samples.map(({ level, value }) => {
    if (!spans) return undefined;
    const bounds = boundsOf(scale.levels[level]);
    const low = Math.min(...spans[level], ...bounds);
    const high = Math.max(...spans[level], ...bounds);
    // `10-19` reaches up to 20, which is the next range's own.
    const isNext = isRange(scale.levels[level]) && value === high && high > bounds[1];
    const fits = value !== undefined && value >= low && value <= high && !isNext;
    return fits ? value : isRange(scale.levels[level]) ? undefined : scale.levels[level].value;
  });
}
