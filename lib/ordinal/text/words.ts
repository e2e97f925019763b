/** The phrases of an answer. A page may replace them, for another language: see docs/embedding.md. */

export const ANSWER_WORDS = {
  /** It writes the numbers and the dates. */
  locale: 'en-GB',
  amount: '{amount} {unit}',
  span: '{low} to {high}',
  toward: '{label}, toward {other}',
  unfamiliar: 'Unfamiliar',
  interval: '{share} interval',
  bestGuess: 'Best guess',
  band: 'Band',
  estimate: 'Estimate',
  onTheScale: 'On the scale',
  probability: 'Probability',
  likelier: 'The likeliest single label is {label}, at {share}.',
  closeCall: 'This is a close call.',
  leastRisk: 'This model counts some mistakes as worse than others, and {label} risks the least.',
  leastOff: '{label} is expected to be off by the least.',
  numberLine: 'Number line. The marker is at {estimate}, and its interval is {interval}. Likeliest: {likeliest}.',
  objectCount: '{count} object | {count} objects',
  countAtLevel: '{count} at level {label}',
  unfamiliarCount: '{count} unfamiliar',

  atLeast: 'at least {label}',
  atMost: 'at most {label}',
  promise: 'Flag all that are {side}, and miss at most {share} of them.',
  flagged: 'Flagged: it may be {side}',
  cleared: 'Cleared: it is unlikely to be {side}',
  notCleared: 'Not cleared: a person must look',
  isFlagged: 'flagged',
  flaggedCount: '{count} flagged',
  madeOn: 'Made on {day}',
  namedAndMadeOn: '{name}, made on {day}',

  darker: 'darker than the training pictures',
  brighter: 'brighter than the training pictures',
  warmer: 'in warmer light than the training pictures',
  cooler: 'in cooler light than the training pictures',
  uneven: 'less evenly lit than the training pictures',
  blurred: 'more blurred than the training pictures',
  noisy: 'grainier than the training pictures',
  compressed: 'more compressed than the training pictures',
  further: 'taken from further away than the training pictures',
  closer: 'taken from closer than the training pictures',
  stretched: 'framed otherwise than the training pictures',
  tilted: 'more tilted than the training pictures',
  otherwise: 'unlike the training pictures',
  batchDiffers:
    'As a whole, these pictures are {difference} ({count} of {all} pictures). Their errors may lean one way, so check some, or adapt the model to them.',
};

export type Say<Key extends string = keyof typeof ANSWER_WORDS> = (
  key: Key,
  values?: Readonly<Record<string, string | number>>,
) => string;

/** A phrase `one | many` has its first form where the value `count` is 1. */
export function sayWith<Key extends string>(words: Readonly<Record<Key | 'locale', string>>): Say<Key> {
  return (key, values = {}) => {
    const [one, many = one] = words[key].split(' | ');
    return (values.count === 1 ? one : many).replace(
      /\{(\w+)\}/g,
      (place, name: string) => values[name]?.toLocaleString(words.locale) ?? place,
    );
  };
}

export const english: Say = sayWith(ANSWER_WORDS);
