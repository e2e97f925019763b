/** The order of labels that are not plain numbers. */
import { distinct, groupBy, sharedStart } from '../math/lists';
import { naturalOrder, wordsOf } from '../text/typed';
import { ranksOf } from './word-scales';
import { measureNamed } from './measures';
import { parseLevel, positionOf } from './ranges';

/** A rank for each label, if the rule fits them all. */
type Rule = (labels: readonly string[]) => (number | undefined)[] | undefined;

/** The words of each label, less those that all start or end with: `Stage II` is `ii`. */
function ownWords(labels: readonly string[]): string[] {
  const words = labels.map(wordsOf);
  const start = sharedStart(words);
  const end = sharedStart(words.map((list) => list.toReversed()));
  return words.map((list) => list.slice(start, list.length - end).join(''));
}

const knownWords: Rule = (labels) =>
  ranksOf(labels.map((label) => wordsOf(label).join(''))) ?? ranksOf(ownWords(labels));

/** In `No_DR`, `Mild`, `Proliferate_DR` only some labels name the thing that is graded. */
const knownWordsWithNoun: Rule = (labels) => {
  const words = labels.map((label) => wordsOf(label).map((word) => word.replace(/s$/, '')));
  const nouns = [...groupBy(words.flat(), (word) => word)].filter(([, uses]) => uses.length > 1).slice(0, 8);
  return nouns.map(([noun]) => ranksOf(words.map((list) => list.filter((w) => w !== noun).join('')))).find(Boolean);
};

/** `★★☆`, and a test strip's `-`, `±`, `+`, `++`. */
const marks: Rule = (labels) =>
  labels.map((label) => {
    if (/^(?:±|\+\/?[-−])$/.test(label)) return 0.5;
    if (/^[-−–]+$/.test(label)) return -label.length;
    return /^(?:[★⭐*☆+ ]|\ufe0f)+$/u.test(label) ? (label.match(/[★⭐*+]/gu)?.length ?? 0) : undefined;
  });

/** Up to XXXIX, with a letter for a sub-stage: 0, I, IIa, IIb, III. */
const romanNumerals: Rule = (labels) =>
  ownWords(labels).map((word) => {
    if (word === '0') return 0;
    const match = /^(?=[ivx])(x{0,3})(ix|iv|v?i{0,3})([a-c]?)$/.exec(word);
    if (!match) return undefined;
    const ones = ['', 'i', 'ii', 'iii', 'iv', 'v', 'vi', 'vii', 'viii', 'ix'].indexOf(match[2]);
    return 10 * match[1].length + ones + ['', 'a', 'b', 'c'].indexOf(match[3]) / 4;
  });

/** `12h`, `1d`, `2-3 weeks`, `month 6`: amounts of one kind, by their meaning. Zero needs no unit. */
const measured: Rule = (labels) => {
  const amounts = labels.map((label) => {
    const [, before, text = '', after] = /^(?:(\p{L}+)[ _]?)?([<>≤≥\d][^\p{L}_]*?)[ _]?(\p{L}+)?$/u.exec(label) ?? [];
    const measure = measureNamed(after ?? before ?? '');
    return { kind: measure?.kind, amount: text === '0' ? 0 : positionOf(parseLevel(text)) * (measure?.size ?? NaN) };
  });
  if (distinct(amounts.flatMap(({ kind }) => kind ?? [])).length !== 1) return undefined;
  return amounts.map(({ amount }) => (Number.isNaN(amount) ? undefined : amount));
};

/** A label's first number, the end of a range that it starts, and a sub-grade: `4a`, `2+`. */
const NUMBER = /((?:(?<![^\s_=])-)?\d+(?:[.,]\d+)?)(?:[-–]\d+(?:[.,]\d+)?)?(?:([a-c])\b|([-−+]+)(?![\p{L}\d_]))?/iu;

/** Whether each number has a name of its own, as in `0_healthy`. In `6 Monate` and `2 Jahre` the words are units. */
function isNumbering(labels: readonly string[], numbers: readonly number[], names: readonly string[]): boolean {
  if (distinct(names).length < names.length || names.some(measureNamed)) return false;
  const sorted = numbers.toSorted((a, b) => a - b);
  const step = sorted.length > 2 ? sorted[1] - sorted[0] : 1;
  const isEven = sorted.every((number, k) => number === sorted[0] + k * step);
  return isEven || (sorted[0] === 0 && labels.every((label) => /[_(:]|\D[-.]|[-.]\D/.test(label)));
}

/** `day 10`, `1 star`, `4a`, `2+`: one form around each number. Or `0_healthy` and `mild (1)`: a numbering. */
const numbered: Rule = (labels) => {
  const matches = labels.map((label): string[] => NUMBER.exec(label) ?? []);
  if (matches.some(({ length }) => length === 0)) return undefined;
  const numbers = matches.map(([, number]) => Number(number.replace(',', '.')));
  const names = labels.map((label) =>
    label
      .replace(NUMBER, ' ')
      .toLowerCase()
      .replace(/[\s_()[\].:-]+/g, ' ')
      .trim()
      .replace(/(?<=..)s$/, ''),
  );
  if (distinct(names).length > 1 && !isNumbering(labels, numbers, names)) return undefined;
  return matches.map(([, , letter, signs = ''], i) => {
    const subgrade = letter ? parseInt(letter, 36) - 9 : signs.length * (signs[0] === '+' ? 1 : -1);
    return numbers[i] + subgrade / 1000;
  });
};

/** Alphabetical, with 2 before 10. Beside numbers and ranges, words come first, as `healthy` does before `<5%`. */
function guessedOrder(labels: readonly string[]): string[] {
  const sorted = labels.toSorted(naturalOrder);
  const positions = new Map(labels.map((label) => [label, positionOf(parseLevel(label))]));
  if ([...positions.values()].every(Number.isNaN)) return sorted;
  const keyOf = (label: string): number =>
    [positions.get(label) ?? NaN, parseFloat(label)].find(Number.isFinite) ?? -Number.MAX_VALUE;
  return sorted.sort((a, b) => keyOf(a) - keyOf(b));
}

/** Lowest first. The order is certain only where one rule fits every label. */
export function orderWords(labels: readonly string[]): { order: string[]; orderIsGuess: boolean } {
  for (const rule of [knownWords, knownWordsWithNoun, marks, romanNumerals, measured, numbered]) {
    const ranks = rule(labels)?.filter((rank) => rank !== undefined);
    if (!ranks || distinct(ranks).length !== labels.length) continue;
    const order = labels.map((label, i) => ({ label, rank: ranks[i] })).sort((a, b) => a.rank - b.rank);
    return { order: order.map(({ label }) => label), orderIsGuess: false };
  }
  return { order: guessedOrder(labels), orderIsGuess: labels.length > 1 };
}
