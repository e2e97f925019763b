/** Names for delivered files and folders, which every file system and browser accepts and none confuses. */
import type { Level } from '../../ordinal/basics';

/** File systems allow 255 bytes. This leaves room for a number and a sidecar's ending. */
const LONGEST = 200;
const ENDING = /(?<=.)\.\w{1,5}$/;
const WINDOWS_DEVICE =
  /^(?=(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]|(clock|conin|conout)\$) *(\.|$)|(desktop\.ini|thumbs\.db)$)/i;
/** Chromium refuses these endings, which Windows' shell acts on. */
const SHELL_ENDING = /\.(?=(lnk|scf|url|local|\{.*\})$)/i;

/** One part of a path, whatever the text: `../a:b` is `_._a_b`. */
export function safeName(text: string): string {
  const plain = text
    .normalize()
    .trim()
    .replace(/^<=/, '≤')
    .replace(/^>=/, '≥')
    .replace(/^< ?(?=\d)/, 'under ')
    .replace(/^> ?(?=\d)/, 'over ')
    .replace(/[\p{Cc}\p{Cs}\p{Cf}\p{Noncharacter_Code_Point}<>:"/\\|?*~]|^\./gu, '_')
    .replace(SHELL_ENDING, '_');
  const ending = ENDING.exec(plain)?.[0] ?? '';
  const stem = plain.slice(0, plain.length - ending.length);
  const { read } = new TextEncoder().encodeInto(stem, new Uint8Array(LONGEST));
  return (stem.slice(0, read) + ending).replace(/[.\s]$|^$/, '_').replace(WINDOWS_DEVICE, '_');
}

/** `withMark('a.jpg', 2)` is `a (2).jpg`. */
export function withMark(name: string, mark: string | number): string {
  const at = ENDING.exec(name)?.index ?? name.length;
  return `${name.slice(0, at)} (${mark})${name.slice(at)}`;
}

/** Gives each name once. Names that differ only in case are one name on Windows and macOS. */
export function nameGiver(mark = withMark): (wanted: string) => string {
  const counts = new Map<string, number>();
  const keyOf = (name: string): string => name.toUpperCase().toLowerCase();
  return (wanted) => {
    let name = wanted;
    let count = counts.get(keyOf(wanted)) ?? 1;
    while (counts.has(keyOf(name))) name = mark(wanted, ++count);
    counts.set(keyOf(name), 1).set(keyOf(wanted), count);
    return name;
  };
}

/** A folder for each level, and then one for the unfamiliar pictures. */
export function levelFolders(levels: readonly Level[]): string[] {
  const give = nameGiver((name, count) => `${name} (${count})`);
  return [...levels.map(({ label }) => label), 'unfamiliar'].map((label) => give(safeName(label)));
}

export function copyName(path: string): string {
  return safeName(path.replace(/^.*[\\/]/s, ''));
}
