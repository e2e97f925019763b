/** Where the labels are. Columns, folders and star ratings are all weighed here, by the same evidence. */
import { RungError } from '../math/errors';
import { distinct } from '../math/lists';
import { isMissing, isNumeric, scaleFromLabels } from '../scale/from-labels';
import { identityOf } from '../scale/place';
import { parseLevel } from '../scale/ranges';
import { ranksOf } from '../scale/word-scales';
import { wordsOf } from '../text/typed';
import { PICTURE_ENDING } from './paths/path';
import { labelMerit, namesBookkeeping } from './tables/headings';

/** Something that could give each picture its label. */
export interface LabelCandidate {
  /** Its heading, or the word that its folders share. */
  readonly name: string;
  /** What it gives to each of some pictures. */
  readonly values: readonly string[];
  /** What only its own kind can tell, such as that it leaves many pictures out. */
  readonly bonus?: number;
}

/** The evidence for a candidate, by its name's `labelMerit`. A name promises more when the values bear it out. */
const ORDERED = [4, 5.25, 6.5, 9];
const UNORDERED = [0.5, 3, 4.5, 5];
export const AGAINST = { bookkeeping: -8, constant: -4, yesOrNo: -2.5, ids: -2, twoNumbers: -1.5 };
/** A source within this of the best is asked about. */
const CLOSE = 2;
/** Fewer pictures may share a label by chance. */
export const ENOUGH_TO_VARY = 4;
const ENOUGH_FOR_IDS = 20;

function isNumber(label: string): boolean {
  return isNumeric(parseLevel(label));
}

/** Whether a label is one of the `known` ones, however it is spelled. */
export function amongKnown(known: readonly string[] = []): (label: string) => boolean {
  const identities = new Set(known.map((label) => identityOf(parseLevel(label))));
  return (label) => identities.size > 0 && identities.has(identityOf(parseLevel(label)));
}

/** Whether the texts make two or more levels whose order is no guess. */
export function hasOrder(labels: readonly string[]): boolean {
  try {
    const { scale, orderIsGuess, repairs } = scaleFromLabels(labels);
    return scale.levels.length > 1 && !orderIsGuess && repairs.length < scale.levels.length;
  } catch (error) {
    if (error instanceof RungError) return false;
    throw error;
  }
}

/** Ranges that overlap, as Adience's do, still have an order. */
export function isOrdered(values: readonly string[]): boolean {
  const kinds = distinct(values).filter((value) => !isMissing(value));
  return kinds.length > 1 && (kinds.filter(isNumber).length > 0.6 * kinds.length || hasOrder(kinds));
}

export function isBookkeeping({ name, values }: LabelCandidate): boolean {
  const namesPictures = values.length > 0 && values.every((value) => PICTURE_ENDING.test(value));
  return labelMerit(name) === 0 && (namesBookkeeping(name) || namesPictures);
}

/** Higher for a likelier source. An unnamed column of grades has 4. `known` are labels that are sure to be levels. */
export function evidenceFor(source: LabelCandidate, known?: readonly string[]): number {
  const values = source.values.filter((value) => !isMissing(value));
  const kinds = distinct(values);
  const isKnown = kinds.length > 0 && kinds.every(amongKnown(known));
  const inWords = !kinds.some(isNumber);
  const yesOrNo = kinds.length === 2 && kinds.every((kind) => /^(true|false|yes|no|[01](\.0)?)$/i.test(kind));
  const levelWords = kinds.length > 1 && inWords && !yesOrNo && ranksOf(kinds.map((kind) => wordsOf(kind).join('')));
  const merit = Math.max(labelMerit(source.name), levelWords ? 1 : 0, isKnown && inWords ? 2 : 0);
  const against = [
    isBookkeeping(source) && AGAINST.bookkeeping,
    kinds.length === 1 && values.length >= ENOUGH_TO_VARY && (isKnown ? AGAINST.twoNumbers : AGAINST.constant),
    yesOrNo && AGAINST.yesOrNo,
    kinds.length >= Math.max(ENOUGH_FOR_IDS, 0.9 * values.length) &&
      kinds.every((kind) => /^\d+$/.test(kind)) &&
      merit === 0 &&
      AGAINST.ids,
    kinds.length === 2 && values.length > ENOUGH_TO_VARY && !inWords && merit === 0 && AGAINST.twoNumbers,
  ];
  const base = (isKnown || isOrdered(kinds) ? ORDERED : UNORDERED)[merit];
  return base + (against.find((amount) => amount !== false) || 0) + (source.bonus ?? 0);
}

export interface Weighed {
  readonly evidence: number;
}

/** The likeliest first. Where the evidence is equal, the one with fewer levels leads, and then the earlier. */
export function weigh<Kind extends LabelCandidate>(
  sources: readonly Kind[],
  known?: readonly string[],
): (Kind & Weighed)[] {
  return sources
    .map((source) => ({ ...source, evidence: evidenceFor(source, known), kinds: new Set(source.values).size }))
    .sort((a, b) => b.evidence - a.evidence || Math.max(2, a.kinds) - Math.max(2, b.kinds));
}

export function isClose(best: Weighed, other: Weighed): boolean {
  return best.evidence - other.evidence < CLOSE;
}
