/** A table's bytes to text. Only Unicode can be told for sure, so any other encoding is asked about. */
import { refuse } from '../../math/errors';
import { quote } from '../../text/typed';
import type { Question } from '../types';

/** What spreadsheets write, by the names that `TextDecoder` knows. */
export const ENCODINGS: Readonly<Record<string, string>> = {
  'windows-1252': 'Western European',
  macintosh: 'Western European, Mac',
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic',
  'windows-1253': 'Greek',
  'windows-1254': 'Turkish',
  shift_jis: 'Japanese',
  gb18030: 'Simplified Chinese',
  big5: 'Traditional Chinese',
  'euc-kr': 'Korean',
  'utf-8': 'Unicode',
  'utf-16le': 'Unicode',
};

export interface DecodedText {
  text: string;
  encoding: string;
  /** The characters beyond ASCII may be wrong. */
  encodingIsGuess: boolean;
}

/** Text in UTF-16 starts with its mark, or has a zero in every other byte of its first separator or letter. */
function unicodeOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  const zero = bytes.subarray(0, 16).indexOf(0);
  return zero < 0 ? 'utf-8' : zero % 2 === 1 ? 'utf-16le' : 'utf-16be';
}

export function decodeText(bytes: Uint8Array, file: string, named?: string): DecodedText {
  function decode(encoding: string, fatal: boolean): DecodedText {
    const decoder = new TextDecoder(encoding, { fatal });
    // As a stream, because Node's one-call path reads windows-1252 as Latin-1 and loses its dashes.
    return { text: decoder.decode(bytes, { stream: true }) + decoder.decode(), encoding, encodingIsGuess: !fatal };
  }
  try {
    return decode(named ?? unicodeOf(bytes), true);
  } catch (error) {
    if (!(error instanceof RangeError)) return decode(named ?? 'windows-1252', false);
    refuse(`${file} cannot be read as ${quote(named ?? '')}, which is no known encoding.`);
  }
}

/** The question about a guessed encoding, if any of the cells that are used depends on it. */
export function encodingQuestions(file: string, guess: string, cells: readonly string[]): Question[] {
  const doubtful = cells.find((cell) => /\P{ASCII}/u.test(cell));
  if (doubtful === undefined) return [];
  const choices = [...new Set([guess, ...Object.keys(ENCODINGS)])].map((encoding) => ({
    label: encoding in ENCODINGS ? `${ENCODINGS[encoding]} (${encoding})` : encoding,
    settings: { tables: { [file]: { encoding } } },
  }));
  const message = `${file} does not say its encoding. Read as ${guess}, it has the text ${quote(doubtful)}.`;
  return [{ kind: 'encoding', file, message, choices }];
}
