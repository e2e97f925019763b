/** A part of a file name, picked on one example and found again in the others. */
import { refuse } from '../../math/errors';
import { quote } from '../../text/typed';
import type { NameSource } from '../types';
import { fileNameOf, withoutEnding } from './path';

type Reader = (stem: string) => string | undefined;

/** The runs of digits and of letters that one can pick: `001A02.JPG` has `001`, `A` and `02`. */
export function nameParts(example: string): NameSource[] {
  const start = example.length - fileNameOf(example).length;
  const runs = withoutEnding(example.slice(start)).matchAll(/\d+|[\p{L}\p{M}]+/gu);
  return [...runs].map((run) => ({ from: 'name', example, pick: run[0], at: start + run.index }));
}

/** A number is found by how many runs of digits come before it, so the words around it may vary. */
function numberReader(before: string, pick: string, after: string): Reader {
  const lead = (text: string): string => (/(^|[_ =])-$/.test(text) ? text.slice(0, -1) : text);
  const kind = (text: string): string => text.slice(-1).replace(/\p{L}/u, 'a');
  const position = before.match(/\d+/g)?.length ?? 0;
  const signed = pick.startsWith('-') || lead(before) === before;
  const fraction = /^[.,]\d/.test(after) ? '' : String.raw`(?:[.,]\d+)?`;
  const range = /^-\d/.test(after) && !/\d-/.test(pick) ? '' : String.raw`(?:-\d+${fraction}|\+)?`;
  const number = new RegExp(String.raw`^\d+${fraction}${range}`);
  return (stem) => {
    const start = [...stem.matchAll(/\d+/g)][position]?.index;
    if (start === undefined) return undefined;
    const head = signed ? lead(stem.slice(0, start)) : stem.slice(0, start);
    if (kind(head) !== kind(before)) return undefined;
    return stem.slice(head.length, start) + (number.exec(stem.slice(start))?.[0] ?? '');
  };
}

/** Anything else is found by the shape of what comes before it, and ends as it does in the example. */
function textReader(before: string, pick: string, after: string): Reader {
  const literal = (text: string): string => `\\u{${text.codePointAt(0)?.toString(16)}}`;
  const shape = (before.match(/[\p{L}\p{M}\d]+(?=[^\p{L}\p{M}\d])|\d+|[\p{L}\p{M}]+|./gsu) ?? []).map(
    (run, i, runs) => {
      if (!/^[\p{L}\p{M}\d]/u.test(run)) return literal(run);
      if (/^[^\p{L}\p{M}\d]/u.test(runs[i + 1] ?? '')) return String.raw`[\p{L}\p{M}\d]+`;
      return /^\d/.test(run) ? String.raw`\d+(?!\d)` : String.raw`[\p{L}\p{M}]+(?![\p{L}\p{M}])`;
    },
  );
  const stop = /^[^\p{L}\p{M}\d]/u.exec(after)?.[0];
  // Where no word follows, the label may have any number of words: `very_high_01` beside `low_02`.
  const allWords = !/\d/.test(pick) && !/\p{L}/u.test(after);
  const fields = stop && `[^${literal(stop)}]+(?:${literal(stop)}[^${literal(stop)}]+){${pick.split(stop).length - 1}}`;
  const runs = after ? pick.replace(/\d+|\D+/g, (run) => (/\d/.test(run) ? '\\d+' : '\\D+')) : '.+';
  const pattern = new RegExp(`^${shape.join('')}(${allWords ? String.raw`\D*[\p{L}\p{M}]` : (fields ?? runs)})`, 'u');
  return (stem) => pattern.exec(stem)?.[1];
}

/** Gives the picked part of any path's file name, or undefined where the name is built differently. */
export function namePartReader({ example, pick, at }: NameSource): (path: string) => string | undefined {
  const offset = example.length - fileNameOf(example).length;
  const stem = withoutEnding(example.slice(offset));
  const whole = nameParts(example).filter((part) => part.pick === pick);
  if (at === undefined && whole.length > 1)
    refuse(`${quote(pick)} occurs more than once in ${quote(example)}. Say which with "at".`);
  const start = (at ?? whole[0]?.at ?? example.indexOf(pick, offset)) - offset;
  const before = stem.slice(0, start);
  const after = stem.slice(start + pick.length);
  const read = (/^-?\d[\d.,+-]*$/.test(pick) ? numberReader : textReader)(before, pick, after);
  if (start < 0 || pick === '' || read(stem) !== pick)
    refuse(`${quote(pick)} is not a part of the file name ${quote(example)}. Pick a whole number or word of it.`);
  return (path) => read(withoutEnding(fileNameOf(path)));
}
