/** Small tools for the texts that people type. */

/** 2 before 10, also inside names. */
export const naturalOrder: (a: string, b: string) => number = (a, b) =>
  (collator ??= new Intl.Collator('en', { numeric: true })).compare(a, b);
let collator: Intl.Collator | undefined;

/** Without invisible characters, and with single plain spaces. */
export function tidy(text: string): string {
  // Nearly every cell of a large table is one plain word.
  if (!/[^!-~]/.test(text)) return text;
  return text
    .normalize('NFC')
    .replace(/[\u200b\u200e\u200f\u2060\ufeff]|(?!\s)\p{Cc}/gu, '')
    .replace(/\s+/g, ' ')
    .trim();
}

/** `wordsOf('VeryMild_DR2')` is very, mild, dr, 2. */
export function wordsOf(text: string): string[] {
  const spaced = text
    .normalize('NFKC')
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase();
  return spaced.match(/[\p{L}\p{M}]+|\d+/gu) ?? [];
}

export function quote(text: string): string {
  return `"${text.length > 80 ? `${text.slice(0, 77)}…` : text}"`;
}

/** The first few of a list, for a message. */
export function some(texts: readonly string[], count: number = 5): string {
  return texts.slice(0, count).map(quote).join(', ') + (texts.length > count ? ', …' : '');
}
