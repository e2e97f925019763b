/** The question about a zip whose names are in some Windows code page, which it does not name. */
import type { Listing } from './listing';
import { ENCODINGS } from './tables/encoding';
import { quote } from '../text/typed';
import type { Choice, Question } from './types';

export function zipQuestions({ guessedName }: Listing): Question[] {
  if (!guessedName) return [];
  const { zip, name, bytes } = guessedName;
  const choice = (zipEncoding: string, text: string, language: string): Choice => ({
    label: `${text} (${language})`,
    settings: { zipEncoding },
  });
  const others = Object.entries({ ibm866: 'Cyrillic, DOS', ...ENCODINGS }).flatMap(([encoding, language]) => {
    const text = new TextDecoder(encoding).decode(bytes);
    return encoding.startsWith('utf') || /[\ufffd\p{Cc}\p{Co}]/u.test(text) ? [] : [choice(encoding, text, language)];
  });
  const message = `${zip} does not say the encoding of its names, so letters may be wrong: one was read as ${quote(name)}.`;
  return [
    { kind: 'zip-encoding', file: zip, message, choices: [choice('cp437', name, 'Western European, DOS'), ...others] },
  ];
}
