/** A spreadsheet takes `3-9` and `10-19` for dates. This finds the ranges again. */
import { tiedForBest } from '../math/lists';
import { overlap, type Range } from './ranges';

const LANGUAGES = ['en', 'de', 'fr', 'es', 'it', 'pt', 'nl', 'sv', 'pl', 'tr', 'ru'];
let months: string[][] | undefined;

function monthOf(word: string): number | undefined {
  months ??= LANGUAGES.map((language) => {
    const format = new Intl.DateTimeFormat(language, { month: 'long', timeZone: 'UTC' });
    return Array.from({ length: 12 }, (_, month) => format.format(Date.UTC(2000, month)).toLowerCase());
  });
  const start = word === 'mrz' || word === 'mrt' ? 'mar' : word;
  return months.map((names) => names.findIndex((name) => name.startsWith(start)) + 1).find((month) => month > 0);
}

function between(a: number, b: number): Range {
  return { min: Math.min(a, b), max: Math.max(a, b) };
}

/** `10-19` becomes the first of October 2019, and `1-10` the same day of the current year. */
function fromDate(year: number, a: number, b: number): Range[] {
  if (Math.min(a, b) < 1 || Math.min(a, b) > 12 || Math.max(a, b) > 31) return [];
  const month = a * b;
  const byYear = Math.min(a, b) === 1 && month <= 12 && year % 100 > 12 ? [between(month, year % 100)] : [];
  return [...byYear, between(a, b)];
}

/** The ranges that a spreadsheet could have turned into this text. */
export function rangesBehind(label: string): Range[] {
  const text = label.toLowerCase().replace(/[t ]0?0:00(:00)?(\.0+)?z?$/, '');
  const named = /^(?:(\d{1,2})[-./ ]{1,2})?(\p{L}{3,9})\.?(?:[-./ ](\d{4}|\d{1,2}))?$/u.exec(text);
  if (named) {
    const [, before, word, after] = named;
    const month = (before ?? after) ? monthOf(word) : undefined;
    if (month === undefined) return [];
    if (before && after) return fromDate(Number(after), Number(before), month);
    return [between(month, Number(before ?? after) % 100)];
  }
  const yearFirst = /^(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})$/.exec(text);
  if (yearFirst) return fromDate(Number(yearFirst[1]), Number(yearFirst[2]), Number(yearFirst[3]));
  const yearLast = /^(\d{1,2})[-/.](\d{1,2})[-/.](\d{4}|\d{2})$/.exec(text);
  return yearLast ? fromDate(Number(yearLast[3]), Number(yearLast[1]), Number(yearLast[2])) : [];
}

/** The range behind each date that fits among the intact ranges, or nothing if some date fits nowhere. */
export function repairDates(
  dates: readonly string[],
  intact: readonly Range[],
): { ranges: Map<string, Range>; sure: boolean } | undefined {
  const ranges = new Map<string, Range>();
  let sure = intact.length > 0;
  const same = (a: Range, b: Range): boolean => a.min === b.min && a.max === b.max;
  const meets = (end?: number, start?: number): boolean => [0, 1].includes((start ?? NaN) - (end ?? NaN));
  for (const date of dates.toSorted((a, b) => rangesBehind(a).length - rangesBehind(b).length)) {
    const known = [...intact, ...ranges.values()];
    const fitting = rangesBehind(date).filter((range) => known.every((to) => same(range, to) || !overlap(range, to)));
    const snug = tiedForBest(
      fitting,
      ({ min, max }) => known.filter((to) => meets(to.max, min) || meets(max, to.min)).length,
    );
    if (snug.length === 0) return undefined;
    sure &&= snug.length === 1;
    ranges.set(date, snug[0]);
  }
  return { ranges, sure };
}
