import type { Level } from '@/lib/ordinal';

/** The key that gives each level, for as many as have one: its own digit where all labels are digits, else 1 to 9 and 0. */
export function levelKeys(levels: readonly Level[]): string[] {
  if (levels.every(({ label }) => /^\d$/.test(label))) return levels.map(({ label }) => label);
  return [...'1234567890'].slice(0, levels.length);
}
