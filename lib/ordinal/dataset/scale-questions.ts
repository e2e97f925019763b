/** What the labels, taken together, leave open. */
import { distinct } from './lists';
import type { LabelledScale } from './scale/from-labels';
import { findDecimalMark, parseNumber, splitUnit, type DecimalMark } from './scale/numbers';
import { quote, some, tidy } from './text';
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

/** Surveys write 99 or −999 for "unknown", which would stretch the scale with empty levels. */
function aboutOutlier({ places }: LabelledScale): Asked {
  const values = distinct(places.flatMap((place) => place?.value ?? [])).sort((a, b) => a - b);
  const codes = values.filter((value) => /^(-9|-?9{2,})$/.test(String(value)));
  const rest = values.filter((value) => !codes.includes(value));
  const [low, high] = [rest[0], rest[rest.length - 1]];
  const far = codes
    .filter((code) => rest.length > 1 && Math.max(code - high, low - code) > 2 * (high - low))
    .map(String);
  if (far.length === 0) return undefined;
  return {
    kind: 'outlier',
    message: `The label ${some(far)} lies far from the others (${low} to ${high}). It was kept, but may mean "unknown".`,
    choices: [
      { label: 'It is a real value', settings: { ignore: [] } },
      { label: 'It means no label', settings: { ignore: far } },
    ],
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
    message: `${count} labels that differ (${some(disputed, 3)}). The median was taken.`,
    choices,
  };
}

export function scaleQuestions(
  labels: readonly string[],
  made: LabelledScale,
  disputed: readonly string[],
  settings: ReadSettings,
  file: string,
): Question[] {
  const asked = [
    settings.decimal ? undefined : aboutDecimals(labels),
    (settings.ignore ?? settings.order ?? settings.scale) ? undefined : aboutOutlier(made),
    settings.ratings ? undefined : aboutRatings(disputed),
    aboutOrder(made),
  ];
  return asked.flatMap((question) => (question ? [{ ...question, file }] : []));
}
