/** A confusion matrix by groups of levels, and each group's error. */
import { sum } from '../math/numbers';
import { countLevels } from '../math/scale';
import type { Level, Scale } from '../math/types';
import { directionOf } from '../math/units';
import { grouped, share, twoDecimals } from './amounts';
import { namedInUnit, stepOf } from './step';

type Counts = readonly (readonly number[])[];

export interface LevelGroup {
  label: string;
  from: number;
  to: number;
}

/** A mean difference of less than this many levels is no bias worth naming. */
const LEAST_BIAS = 0.05;

/** From `1–1.5` to `1.5–2` is `1–2`. */
function spanOf(first: Level, last: Level): string {
  const [start, end] = [first, last].map(({ label }) => /^([-−]?[\d.]+)([–-])([-−]?[\d.]+)$/.exec(label));
  const rises = (first.min ?? NaN) < (last.min ?? NaN);
  return start && end && rises ? start[1] + start[2] + end[3] : `${first.label} to ${last.label}`;
}

/** Groups of neighbouring levels, few enough to be the rows of a table. On a short scale each is one level. */
export function groupLevels(levels: readonly Level[], most = 12): LevelGroup[] {
  const size = Math.ceil(levels.length / most);
  return Array.from({ length: Math.ceil(levels.length / size) }, (_, group) => {
    const from = group * size;
    const to = Math.min(levels.length, (group + 1) * size) - 1;
    return { from, to, label: from === to ? levels[from].label : spanOf(levels[from], levels[to]) };
  });
}

export function inGroup({ from, to }: LevelGroup, level: number): boolean {
  return level >= from && level <= to;
}

/** The sum of `weight` over the pictures whose label is in the group. */
function total(confusion: Counts, { from, to }: LevelGroup, weight: (truth: number, answer: number) => number): number {
  let sum = 0;
  for (let truth = from; truth <= to; truth++) {
    confusion[truth].forEach((count, answer) => (sum += count * weight(truth, answer)));
  }
  return sum;
}

/** The pictures with a label in `truths`: those with an answer in `answers`, or else all. */
export function countBetween(confusion: Counts, truths: LevelGroup, answers?: LevelGroup): number {
  return total(confusion, truths, (_, answer) => Number(!answers || inGroup(answers, answer)));
}

export function errorsByGroup(confusion: Counts, scale: Scale): { columns: string[]; rows: string[][] } {
  const { size, unit } = stepOf(scale);
  const rows = groupLevels(scale.levels).map((group) => {
    const count = countBetween(confusion, group);
    if (count === 0) return [group.label, '0', '–', '–', '–'];
    const mean = (weight: Parameters<typeof total>[2]): number => total(confusion, group, weight) / count;
    const bias = directionOf(scale) * mean((truth, answer) => answer - truth);
    return [
      group.label,
      grouped(count),
      twoDecimals(size * mean((truth, answer) => Math.abs(answer - truth))),
      share(mean((truth, answer) => Number(answer === truth))),
      Math.abs(bias) < LEAST_BIAS ? 'none' : `${twoDecimals(size * Math.abs(bias))} too ${bias > 0 ? 'high' : 'low'}`,
    ];
  });
  return { columns: ['Label', 'Pictures', namedInUnit('Error', unit), 'Exactly right', 'Bias'], rows };
}

export interface Bar {
  label: string;
  count: number;
}

/** A bar for each level. On a long scale, each is a run of neighbours: `20 to 29`. */
export function labelSpread({ levels }: Scale, samples: readonly { level: number }[]): Bar[] {
  const given = samples.map(({ level }) => level);
  const counts = countLevels(given, levels.length);
  return groupLevels(levels).map(({ label, from, to }) => ({ label, count: sum(counts.slice(from, to + 1)) }));
}
