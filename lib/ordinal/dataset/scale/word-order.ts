/** The order of labels that are not plain numbers. */
import { distinct, groupBy, sharedStart } from '../lists';
import { naturalOrder, wordsOf } from '../text';
import { ranksOf } from './word-scales';
import { parseLevel } from './ranges';

/** A rank for each label, if the rule fits them all. */
type Rule = (labels: readonly string[]) => (number | undefined)[] | undefined;

/** The words of each label, less those that all start or end with: `Stage II` is `ii`. */
function ownWords(labels: readonly string[]): string[] {
  const words = labels.map(wordsOf);
  const [start, end] = [sharedStart(words), sharedStart(words.map((list) => list.toReversed()))];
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

const stars: Rule = (labels) =>
  labels.map((label) => (/^(?:[★⭐*☆+ ]|\ufe0f)+$/u.test(label) ? (label.match(/[★⭐*+]/gu)?.length ?? 0) : undefined));

/** Up to XXXIX, with a letter for a sub-stage: 0, I, IIa, IIb, III. */
const romanNumerals: Rule = (labels) =>
  ownWords(labels).map((word) => {
    if (word === '0') return 0;
    const match = /^(?=[ivx])(x{0,3})(ix|iv|v?i{0,3})([a-c]?)$/.exec(word);
    if (!match) return undefined;
    const ones = ['', 'i', 'ii', 'iii', 'iv', 'v', 'vi', 'vii', 'viii', 'ix'].indexOf(match[2]);
    return 10 * match[1].length + ones + ['', 'a', 'b', 'c'].indexOf(match[3]) / 4;
  });

/** `0_healthy`, `1 star`, `Grade 2 (mild)`, `day 10`: the same words, or none, before each label's first number. */
const numbered: Rule = (labels) => {
  const matches = labels.map((label) => /^(\D*?)((?:(?<![^\s_=])-)?\d+(?:[.,]\d+)?)([a-c]\b)?/i.exec(label));
  if (distinct(matches.map((match) => match && wordsOf(match[1]).join(''))).length > 1) return undefined;
  // `500 g` is less than `1 kg`, so numbers in different units say nothing.
  const units = labels.map(
    (label) => /\d ?([mkc]?[gml]|h|min|(?:hour|day|week|month|year)(?=s?$))s?$/i.exec(label)?.[1],
  );
  if (distinct(units.filter(Boolean)).length > 1) return undefined;
  const letter = (text?: string): number => (text ? (parseInt(text, 36) - 9) / 1000 : 0);
  return matches.map((match) => (match ? Number(match[2].replace(',', '.')) + letter(match[3]) : undefined));
};

/** `mild (1)`, `severe_3`. */
const numberedLast: Rule = (labels) =>
  labels.map((label) => parseLevel(/^\D+[ _([-](\d+)[)\]]?$/.exec(label)?.[1] ?? '').value);

/** Lowest first. Where no rule fits, the order is alphabetical with 2 before 10, and only a guess. */
export function orderWords(labels: readonly string[]): { order: string[]; orderIsGuess: boolean } {
  for (const rule of [knownWords, knownWordsWithNoun, stars, romanNumerals, numbered, numberedLast]) {
    const ranks = rule(labels)?.filter((rank) => rank !== undefined);
    if (!ranks || distinct(ranks).length !== labels.length) continue;
    const order = labels.map((label, i) => ({ label, rank: ranks[i] })).sort((a, b) => a.rank - b.rank);
    return { order: order.map(({ label }) => label), orderIsGuess: false };
  }
  return { order: labels.toSorted(naturalOrder), orderIsGuess: labels.length > 1 };
}
