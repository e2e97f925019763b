/** Labels as people write them, to an ordered scale. */
import { RungError } from '../../math/errors';
import { LIMITS } from '../../math/limits';
import type { Level, Scale } from '../../math/types';
import { isRange } from '../../math/units';
import { commonest, distinct, groupBy } from '../lists';
import { some, tidy } from '../text';
import type { ScaleSettings } from '../types';
import { rangesBehind, repairDates } from './dates';
import { scaleFromNumbers } from './from-numbers';
import { findDecimalMark, splitUnit } from './numbers';
import { identityOf, placeOn, type Place } from './place';
import { overlap, parseLevel } from './ranges';
import { orderWords } from './word-order';

export interface LabelledScale {
  scale: Scale;
  /** For each label given, its level and its number. Undefined where it is missing or fits no level. */
  places: (Place | undefined)[];
  orderIsGuess: boolean;
  /** Dates that were read as ranges: `03-Sep` as `3-9`. */
  repairs: [from: string, to: string][];
}

type Made = Pick<LabelledScale, 'scale' | 'orderIsGuess'>;

export function isMissing(label: string): boolean {
  return /^(|n\/?a|n\.a\.|<na>|nan|null|undefined|\\n|\?+|[.–—]|-{1,3}|#[\w/]+[!?]|#n\/a)$/i.test(label);
}

function checkCount(levels: readonly Level[]): void {
  if (levels.length <= LIMITS.levels) return;
  throw new RungError(
    'limit',
    `There are ${levels.length} different labels (${some(levels.map(({ label }) => label))}), and the limit is ` +
      `${LIMITS.levels} levels. Merge some, or take the labels from another column or folder.`,
  );
}

/** A number inside a range belongs to it. Any other is a level of its own, as 0 is beside `1-2` and `3+`. */
function fromRanges(levels: readonly Level[]): Made {
  const ranges = levels.filter(isRange);
  checkCount(ranges);
  const inside = (value: number): boolean =>
    ranges.some(({ min = -Infinity, max = Infinity }) =>
      Number.isFinite(max - min) ? min <= value && value <= max : min < value && value < max,
    );
  const points = levels.filter(({ value }) => value !== undefined && !inside(value));
  const all = [...ranges, ...points.map((level) => ({ ...level, min: level.value, max: level.value }))];
  checkCount(all);
  all.sort((a, b) => (a.min ?? -Infinity) - (b.min ?? -Infinity) || (a.max ?? Infinity) - (b.max ?? Infinity));
  return { scale: { levels: all }, orderIsGuess: all.some((level, k) => k > 0 && overlap(all[k - 1], level)) };
}

function fromWords(levels: readonly Level[], known: readonly string[]): Made {
  checkCount(levels);
  const placeOf = (level: Level): number => known.indexOf(identityOf(level));
  if (levels.every((level) => placeOf(level) >= 0)) {
    const sorted = levels.toSorted((a, b) => placeOf(a) - placeOf(b));
    return { scale: { levels: sorted.map(({ label }) => ({ label })) }, orderIsGuess: false };
  }
  const { order, orderIsGuess } = orderWords(levels.map(({ label }) => label));
  return { scale: { levels: order.map((label) => ({ label })) }, orderIsGuess };
}

/** `uses` has an entry for every use of a label, since a few stray words among numbers are slips, not levels. */
function makeScale(uses: readonly Level[], { bands, knownLevels }: ScaleSettings): Made {
  const levels = [...groupBy(uses, identityOf).values()].map((group) => commonest(group) ?? group[0]);
  const isNumeric = (level: Level): boolean => level.value !== undefined || isRange(level);
  const numeric = levels.filter(isNumeric);
  const units = distinct(distinct(uses).flatMap((use) => (isNumeric(use) && splitUnit(use.label).unit) || []));
  const mostly =
    numeric.length === levels.length || (numeric.length > 1 && uses.filter(isNumeric).length > uses.length / 2);
  const known = (knownLevels ?? []).map((label) => identityOf(parseLevel(label)));
  if (units.length > 1) return fromWords(distinct(uses), []);
  if (!mostly || levels.some((level) => !isNumeric(level) && known.includes(identityOf(level))))
    return fromWords(levels, known);
  const values = numeric.flatMap(({ value }) => value ?? []);
  const made = numeric.some(isRange)
    ? fromRanges(numeric)
    : { scale: scaleFromNumbers(values, bands), orderIsGuess: false };
  return units.length === 0 ? made : { ...made, scale: { ...made.scale, unit: units[0] } };
}

/** Replaces the dates among `levels` by the ranges that they were. */
function repair(levels: Map<string, Level>): { repairs: LabelledScale['repairs']; sure: boolean } {
  const all = levels.size <= LIMITS.levels ? [...levels.values()] : [];
  const dates = all.filter(({ label, value }) => value === undefined && rangesBehind(label).length > 0);
  const found = repairDates(
    dates.map(({ label }) => label),
    all.filter(isRange),
  );
  if (!found || dates.length === 0) return { repairs: [], sure: true };
  const repairs = [...found.ranges].map(([date, range]): [string, string] => {
    const label = `${range.min}-${range.max}`;
    levels.set(date, { label, ...range });
    return [date, label];
  });
  return { repairs, sure: found.sure };
}

/** `scaleFromLabels(['severe', 'Mild', 'none'])` has the levels none, Mild, severe, and the places 2, 1, 0. */
export function scaleFromLabels(labels: readonly string[], settings: ScaleSettings = {}): LabelledScale {
  const texts = labels.map(tidy);
  const listed = new Set(settings.order ?? settings.scale?.levels.map(({ label }) => label) ?? settings.knownLevels);
  const present = distinct(texts).filter((text) => listed.has(text) || !isMissing(text));
  const decimal = settings.decimal ?? findDecimalMark(present).decimal;
  const levels = new Map(present.map((text) => [text, parseLevel(text, decimal)]));
  const ignored = new Set(settings.ignore?.map((label) => identityOf(parseLevel(label, decimal))));
  for (const [text, level] of levels) if (ignored.has(identityOf(level))) levels.delete(text);
  const { repairs, sure } = present.every((text) => listed.has(text)) ? { repairs: [], sure: true } : repair(levels);

  const given = settings.order ? { levels: settings.order.map((label) => parseLevel(label, decimal)) } : settings.scale;
  if (given) checkCount(given.levels);
  const uses = texts.flatMap((text) => levels.get(text) ?? []);
  const made = given ? { scale: given, orderIsGuess: false } : makeScale(uses, settings);
  const place = placeOn(made.scale, given !== undefined);
  const places = new Map([...levels].map(([text, level]) => [text, place(level)]));
  return {
    scale: made.scale,
    places: texts.map((text) => places.get(text)),
    orderIsGuess: made.orderIsGuess || (!sure && !given),
    repairs,
  };
}
