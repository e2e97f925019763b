/** What the labels, taken together, leave open. */
import { boundsOf } from '../math/units';
import { amongKnown } from './evidence';
import { distinct, groupBy } from '../math/lists';
import { findOutliers } from './outliers';
import { isDash, isMissing, isNumeric, type LabelledScale } from '../scale/from-labels';
import { findDecimalMark, parseNumber, splitUnit, type DecimalMark } from '../scale/numbers';
import { parseLevel } from '../scale/ranges';
import { quote, some, tidy } from '../text/typed';
import type { Choice, Question, ReadSettings } from './types';

type Asked = Omit<Question, 'file'> | undefined;

function aboutDecimals(labels: readonly string[]): Asked {
  const { decimal, unclear } = findDecimalMark(distinct(labels).map(tidy));
  if (unclear === undefined) return undefined;
  const marks: DecimalMark[] = decimal === '.' ? ['.', ','] : [',', '.'];
  const [taken, other] = marks.map((mark) => String(parseNumber(splitUnit(unclear).text, mark)));
  return {
    kind: 'decimal',
    message: `The label ${quote(unclear)} was read as ${taken}, but could be ${other}.`,
    choices: marks.map((mark, i) => ({ label: i === 0 ? taken : other, settings: { decimal: mark } })),
  };
}

/** Numbers that are left out until someone says that they are real. */
export interface Strays {
  far: string[];
  /** The least and the greatest of the others. */
  others: [number, number];
}

export function strayNumbers(labels: readonly string[], settings: ReadSettings): Strays | undefined {
  if ((settings.order ?? settings.scale) !== undefined || settings.ignore?.length === 0) return undefined;
  const texts = distinct(labels);
  const decimal = settings.decimal ?? findDecimalMark(texts.map(tidy)).decimal;
  const numberOf = (label: string): number[] => [parseLevel(label, decimal).value ?? []].flat();
  const ignored = new Set(settings.ignore?.flatMap(numberOf));
  const byText = new Map(texts.map((text) => [text, numberOf(text).filter((value) => !ignored.has(value))]));
  const numbers = labels.flatMap((label) => byText.get(label) ?? []);
  // Among ranges or words, a number makes no more than one level.
  if (numbers.length <= labels.filter((label) => !isMissing(tidy(label))).length / 2) return undefined;
  const bounds = (settings.knownLevels ?? []).map((label) => boundsOf(parseLevel(label)));
  const known = distinct(bounds.flat().filter(Number.isFinite));
  const inBand = (value: number): boolean =>
    bounds.some(([low, high]) => low < value && value < high && high - low < Infinity);
  const far = findOutliers(numbers, known).filter((value) => !inBand(value));
  const rest = distinct([...numbers, ...known].filter((value) => !far.includes(value))).sort((a, b) => a - b);
  const written = (value: number): string => String(value).replace('.', decimal);
  return far.length > 0 ? { far: far.map(written), others: [rest[0], rest[rest.length - 1]] } : undefined;
}

export function strayText({ far, others: [low, high] }: Strays): string {
  const subject = far.length > 1 ? `The labels ${some(far, 8)} do` : `The label ${quote(far[0])} does`;
  return `${subject} not fit the others (${low} to ${high})`;
}

function aboutOutliers(strays: Strays | undefined, { partial }: ReadSettings): Asked {
  if (!strays) return undefined;
  const [it, is] = strays.far.length > 1 ? ['They', 'are'] : ['It', 'is'];
  return {
    kind: 'outlier',
    message: `${strayText(strays)}. ${it} may be mistyped or mean "unknown", and ${is} left out.`,
    choices: [
      { label: partial ? 'Leave those rows out' : 'Leave those pictures unlabelled', settings: { ignore: strays.far } },
      { label: `${it} ${is} real: change the scale to fit`, settings: { ignore: [] } },
    ],
  };
}

/** A word beside numbers, or a dash, may be a level as well as mean "no label". It is asked about where it repeats. */
function aboutWords(labels: readonly string[], made: LabelledScale, ignore: readonly string[]): Asked {
  const levels = made.scale.levels.map(({ label }) => label);
  const isIgnored = amongKnown(ignore);
  const unplaced = groupBy(
    labels.filter((_, i) => !made.places[i]),
    tidy,
  );
  const leftOut = [...unplaced].flatMap(([label, uses]) =>
    uses.length > 1 && (isDash(label) || !isMissing(label)) && !isIgnored(label) ? label : [],
  );
  const besideNumbers = made.orderIsGuess && levels.filter((label) => isNumeric(parseLevel(label))).length > 1;
  const words = leftOut.length > 0 ? leftOut : besideNumbers ? levels.filter((label) => !/\d/.test(label)) : [];
  if (words.length === 0 || levels.length === 0) return undefined;
  const [was, asLevel] = words.length > 1 ? ['were', 'levels'] : ['was', 'a level'];
  const order = distinct([...words, ...levels]);
  const keep = { label: `Take as ${asLevel}, at the low end`, settings: { order } };
  const leave = { label: 'Leave those pictures unlabelled', settings: { ignore: [...ignore, ...words] } };
  const [taken, other] = leftOut.length > 0 ? ['"no label"', asLevel] : [asLevel, '"no label"'];
  return {
    kind: 'words',
    message: `${some(words)} ${was} read as ${taken}, but could mean ${other}.`,
    choices: leftOut.length > 0 ? [leave, keep] : [keep, leave],
  };
}

function aboutOrder({ scale, orderIsGuess }: LabelledScale): Asked {
  if (!orderIsGuess) return undefined;
  const order = scale.levels.map(({ label }) => label);
  return {
    kind: 'order',
    message: `The order of the levels is only a guess: ${some(order, 12)}, lowest first.`,
    choices: [
      { label: 'This order', settings: { order } },
      { label: 'The reverse', settings: { order: order.toReversed() } },
    ],
  };
}

function aboutRatings(disputed: readonly string[]): Asked {
  if (disputed.length === 0) return undefined;
  const choices: Choice[] = [
    { label: 'The median', settings: { ratings: 'median' } },
    { label: 'The mean', settings: { ratings: 'mean' } },
    { label: 'A sample for each rating', settings: { ratings: 'each' } },
  ];
  const count = disputed.length === 1 ? 'One picture has' : `${disputed.length} pictures have`;
  return {
    kind: 'ratings',
    message: `${count} labels that differ (${some(disputed, 3)}). The median was taken. Where it lies between two levels, as when two raters differ, the higher level counts.`,
    choices,
  };
}

export function scaleQuestions(
  labels: readonly string[],
  made: LabelledScale,
  { disputed, strays }: { disputed: readonly string[]; strays?: Strays },
  settings: ReadSettings,
  file: string,
): Question[] {
  const asked = [
    settings.decimal ? undefined : aboutDecimals(labels),
    settings.ignore ? undefined : aboutOutliers(strays, settings),
    (settings.order ?? settings.scale) ? undefined : aboutWords(labels, made, settings.ignore ?? strays?.far ?? []),
    settings.ratings ? undefined : aboutRatings(disputed),
    aboutOrder(made),
  ];
  return asked.flatMap((question) => (question ? [{ ...question, file }] : []));
}
