import { analyse } from 'chardet';
import { RungError } from '../../math/errors';
import { distinct } from '../lists';
import { quote } from '../text';

const USUAL = ['windows-1252', 'macintosh', 'windows-1250', 'windows-1251', 'shift_jis', 'gb18030', 'big5', 'euc-kr'];

/** As a stream, because Node's one-call path reads windows-1252 as Latin-1 and loses its dashes. */
function tryDecode(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    return decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch {
    return undefined;
  }
}

/** Text in UTF-16 starts with its mark, or has a zero in every other byte of its first separator or letter. */
function unicodeOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  const zero = bytes.subarray(0, 16).indexOf(0);
  return zero < 0 ? 'utf-8' : zero % 2 === 1 ? 'utf-16le' : 'utf-16be';
}

/** Every reading of the bytes as text, the likeliest first. Unicode and a named encoding have only one. */
export function decodeText(bytes: Uint8Array, file: string, named?: string): { encoding: string; text: string }[] {
  const readings = (encodings: string[]): { encoding: string; text: string }[] =>
    encodings.flatMap((encoding) => {
      const text = tryDecode(bytes, encoding);
      return text === undefined ? [] : [{ encoding, text }];
    });
  const sure = readings([named ?? unicodeOf(bytes)]);
  if (sure.length > 0) return sure;
  if (named) throw new RungError('bad-input', `${file} is not text in the encoding ${quote(named)}. Choose another.`);
  const detected = analyse(bytes.subarray(0, 65_536)).filter(({ confidence }) => confidence >= 60);
  const names = detected.slice(0, 1).map(({ name }) => name.toLowerCase().replace('iso-8859-1', 'windows-1252'));
  return readings(distinct([...names, ...USUAL]));
}
