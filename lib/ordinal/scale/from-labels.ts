/** Labels as people write them, to an ordered scale. */
import { RungError } from '../math/errors';
import { LIMITS } from '../math/limits';
import type { Level, Scale } from '../math/types';
import { isRange } from '../math/units';
import { commonest, distinct, groupBy } from '../math/lists';
import { some, tidy } from '../text/typed';
import { rangesBehind, repairDates } from './dates';
import { scaleFromNumbers } from './from-numbers';
import { findDecimalMark, splitUnit, type DecimalMark } from './numbers';
import { measureNamed, mixesUnits } from './measures';
import { identityOf, placeOn, sameLevel, type Place } from './place';
import { closed, overlap, parseLevel, positionOf } from './ranges';
import { orderWords } from './word-order';

export interface ScaleSettings {
  /** The levels' labels, lowest first. A label that is not among them is a problem. */
  order?: string[];
  /** Puts the labels on this scale instead of making one. */
  scale?: Scale;
  /** Puts numbers into this many bands of equal width. */
  bands?: number;
  decimal?: '.' | ',';
  /** Labels that are sure to be levels, such as a project's, lowest first. They are evidence and give words their order, but add no level. */
  knownLevels?: string[];
  /** Labels that mean "no label", such as `999`. Without it, `readSamples` leaves stray numbers out and asks. */
  ignore?: string[];
}

export interface LabelledScale {
  scale: Scale;
  /** For each label given, its level and its number. Undefined where it is missing or fits no level. */
  places: (Place | undefined)[];
  orderIsGuess: boolean;
  /** Dates that were read as ranges: `03-Sep` as `3-9`. */
  repairs: [from: string, to: string][];
}

type Made = Pick<LabelledScale, 'scale' | 'orderIsGuess'>;

/** More different numbers than this are measurements, and a word among them is no level. */
export const MOST_GRADES = 21;

export function isDash(label: string): boolean {
  return /^([–—]|-{1,3})$/.test(label);
}

export function isMissing(label: string): boolean {
  return isDash(label) || /^(|n\/?a|n\.a\.|<na>|nan|null|undefined|\\n|\?+|\.|#[\w/]+[!?]|#n\/a)$/i.test(label);
}

export function isNumeric(level: Level): boolean {
  return level.value !== undefined || isRange(level);
}

/** Numbers in different units say nothing by themselves, so such labels stay words. */
function parseLevels(labels: readonly string[], decimal: DecimalMark): Level[] {
  return mixesUnits(labels) ? labels.map((label) => ({ label })) : labels.map((label) => parseLevel(label, decimal));
}

function checkCount(levels: readonly Level[]): void {
  if (levels.length <= LIMITS.levels) return;
  throw new RungError(
    'limit',
    `There are ${levels.length} different labels (${some(levels.map(({ label }) => label))}), and the limit is ` +
      `${LIMITS.levels} levels. Merge some, or take the labels from another column or folder.`,
  );
}

/** A number that repeats, or that no range holds, is a level of its own, as `0%` is beside `<5%`. */
function fromRanges(levels: readonly Level[], repeats: (level: Level) => boolean): Made {
  const ranges = levels.filter(isRange);
  checkCount(ranges);
  const inside = (value: number): boolean =>
    ranges.some(({ min = -Infinity, max = Infinity }) =>
      Number.isFinite(max - min) ? min <= value && value <= max : min < value && value < max,
    );
  const points = levels.filter((level) => level.value !== undefined && (repeats(level) || !inside(level.value)));
  const all = [...ranges, ...points.map((level) => ({ ...level, min: level.value, max: level.value }))];
  checkCount(all);
  all.sort((a, b) => positionOf(a) - positionOf(b));
  const orderIsGuess = all.some((level, k) => k > 0 && overlap(closed(all[k - 1]), closed(level)));
  return { scale: { levels: all }, orderIsGuess };
}

function fromWords(levels: readonly Level[], known: readonly string[]): Made {
  checkCount(levels);
  const placeOf = ({ label }: Level): number => known.findIndex((other) => sameLevel(other, label));
  if (levels.every((level) => placeOf(level) >= 0)) {
    const sorted = levels.toSorted((a, b) => placeOf(a) - placeOf(b));
    return { scale: { levels: sorted.map(({ label }) => ({ label })) }, orderIsGuess: false };
  }
  const { order, orderIsGuess } = orderWords(levels.map(({ label }) => label));
  return { scale: { levels: order.map((label) => ({ label })) }, orderIsGuess };
}

/** `uses` has an entry for every use of a label. A label that repeats is a level, and a lone word among numbers a slip. */
function makeScale(uses: readonly Level[], { bands, knownLevels: known = [] }: ScaleSettings): Made {
  const spellings = groupBy(uses, identityOf);
  const levels = [...spellings.values()].map((group) => commonest(group) ?? group[0]);
  const repeats = (level: Level): boolean => (spellings.get(identityOf(level))?.length ?? 0) > 1;
  const numeric = levels.filter(isNumeric);
  const words = levels.filter((level) => !isNumeric(level));
  const areGrades = numeric.length <= MOST_GRADES && bands === undefined;
  const isKnownInNumbers = known.length > 1 && parseLevels(known, '.').every(isNumeric);
  const mostlyNumbers = isKnownInNumbers || (numeric.length > 1 && uses.filter(isNumeric).length > uses.length / 2);
  const knownIdentities = new Set(known.map((label) => identityOf({ label })));
  const isLevel = (word: Level): boolean =>
    !mostlyNumbers || (areGrades && repeats(word)) || knownIdentities.has(identityOf(word));
  if (words.some(isLevel)) return fromWords(levels, known);

  const values = numeric.flatMap(({ value }) => value ?? []);
  const made = numeric.some(isRange)
    ? fromRanges(numeric, repeats)
    : { scale: scaleFromNumbers(values, bands), orderIsGuess: false };
  const amounts = distinct(uses).filter((use) => isNumeric(use) && use.value !== 0);
  const units = amounts.map(({ label }) => splitUnit(label).unit);
  const unit = units.find(Boolean);
  if (unit === undefined) return made;
  // `6` beside `2 years` may be months.
  const lacksUnit = units.includes(undefined) && measureNamed(unit) !== undefined && areGrades;
  return { scale: { ...made.scale, unit }, orderIsGuess: made.orderIsGuess || lacksUnit };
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
  const kinds = distinct(texts);
  const said = kinds.filter((text) => !isMissing(text));
  // Beside `+` and `++`, a dash is the lowest level.
  const areSigns = said.filter((text) => /[+±]/.test(text)).length > said.length / 2 && !settings.order;
  const present = kinds.filter((text) => listed.has(text) || !isMissing(text) || (areSigns && isDash(text)));
  const decimal = settings.decimal ?? findDecimalMark(present).decimal;
  const ignored = new Set(settings.ignore?.map((label) => identityOf(parseLevel(label, decimal))));
  const kept = present.filter((text) => ignored.size === 0 || !ignored.has(identityOf(parseLevel(text, decimal))));
  const given = settings.order ? { levels: parseLevels(settings.order, decimal) } : settings.scale;
  const parsed = given ? kept.map((text) => parseLevel(text, decimal)) : parseLevels(kept, decimal);
  const levels = new Map(kept.map((text, i) => [text, parsed[i]]));
  const { repairs, sure } = present.every((text) => listed.has(text)) ? { repairs: [], sure: true } : repair(levels);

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
