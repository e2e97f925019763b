import type { Level, Scale } from '../math/types';
import { isRange } from '../math/units';
import { tidy } from '../text/typed';
import { levelHolding, levelOfValue } from './level-of-value';
import { mixesUnits } from './measures';
import { parseLevel } from './ranges';

export interface Place {
  level: number;
  value?: number;
}

/** The same for two spellings of one level: `7` and `7.0`, `70+` and `more than 70`, `Very_High` and `very high`. */
export function identityOf({ label, value, min, max }: Level): string {
  if (value !== undefined) return `=${value}`;
  if (isRange({ min, max })) return `=${min}…${max}`;
  const plain = tidy(label).normalize('NFKC').toLowerCase();
  return `"${plain.replace(/_|(?<=\p{L})-(?=\p{L})/gu, ' ').replace(/(?<=\p{L})\.$/u, '')}`;
}

/** Whether two labels spell one level. `1 day` is `1`, but not `1 week`. */
export function sameLevel(one: string, other: string): boolean {
  return identityOf(parseLevel(one)) === identityOf(parseLevel(other)) && !mixesUnits([one, other]);
}

/** Finds labels on a scale. On one that was not made for them, a number must be a level's own or lie in its range. */
export function placeOn(scale: Scale, strict: boolean): (label: Level) => Place | undefined {
  const byLabel = new Map(scale.levels.map(({ label }, k) => [label, k]));
  const byIdentity = new Map(
    scale.levels.flatMap((level, k) =>
      [{ label: level.label }, parseLevel(level.label), level].map((form) => [identityOf(form), k] as const),
    ),
  );
  const inUnitOf = (level: number, { label }: Level): boolean =>
    !mixesUnits([label, scale.levels[level].label, `1 ${scale.unit}`]);
  return (label) => {
    const { value } = label;
    const numbered = value === undefined ? undefined : (strict ? levelHolding : levelOfValue)(scale, value);
    if (numbered !== undefined && (!strict || inUnitOf(numbered, label))) return { level: numbered, value };
    const spelled = byLabel.get(label.label) ?? byIdentity.get(identityOf({ label: label.label }));
    if (spelled !== undefined) return { level: spelled };
    const level = byIdentity.get(identityOf(label));
    return level !== undefined && inUnitOf(level, label) ? { level } : undefined;
  };
}
