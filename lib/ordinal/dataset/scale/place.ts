import type { Level, Scale } from '../../math/types';
import { isRange } from '../../math/units';
import { tidy } from '../text';
import { levelOfValue } from './from-numbers';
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

/** Finds labels on a scale. On one that was not made for them, a number must be a level's own or lie in its range. */
export function placeOn(scale: Scale, strict: boolean): (label: Level) => Place | undefined {
  const byLabel = new Map(scale.levels.map(({ label }, k) => [label, k]));
  const byIdentity = new Map(
    scale.levels.flatMap((level, k): [string, number][] => [
      [identityOf(parseLevel(level.label)), k],
      [identityOf(level), k],
    ]),
  );
  const holds = ({ value: own, min, max }: Level, value: number): boolean =>
    own === undefined ? (min ?? -Infinity) <= value && value <= (max ?? Infinity) : Math.abs(own - value) < 1e-6;
  return (label) => {
    const { value } = label;
    const numeric = value !== undefined && levelOfValue(scale, value);
    if (typeof numeric === 'number' && value !== undefined && (!strict || holds(scale.levels[numeric], value))) {
      return { level: numeric, value };
    }
    const level = byLabel.get(label.label) ?? byIdentity.get(identityOf(label));
    return level === undefined ? undefined : { level };
  };
}
