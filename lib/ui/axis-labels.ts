import type { Level } from '@/lib/ordinal';

const STRIDES = [1, 2, 5, 10, 20, 25, 50, 100];

/**
 * Which levels an axis names, where `cell` pixels go to a level and a name needs `labelWidth`. On a scale of numbers
 * they are round ones. `stride` is the number of levels from one name to the next.
 */
export function axisLabels(
  levels: readonly Level[],
  cell: number,
  labelWidth: number,
): { stride: number; named: (level: number) => boolean } {
  const stride = STRIDES.find((each) => each * cell >= labelWidth) ?? levels.length;
  const round = levels.findIndex(({ label }) => Number(label) % stride === 0);
  const fits = (level: number): boolean => Math.min(level + 0.5, levels.length - level - 0.5) * cell >= labelWidth / 2;
  return { stride, named: (level) => stride === 1 || ((level - Math.max(0, round)) % stride === 0 && fits(level)) };
}
